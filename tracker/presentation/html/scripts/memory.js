// What a reader's browser keeps for one link. Where it refuses to, that lasts until a reload.
/* global data */
/* exported memory, remember */

const MEMORY = `seat ${location.pathname.slice(-9)}`; // too little of the link to open it
const memory = {
  read: data.present.last, // the latest entry that the reader has had on screen
  seen: data.present.verdicts?.map(({ entry }) => entry) ?? [],
  evenings: [], // the missed sessions whose recaps have been read
  sound: false,
  write: null,
};

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is blocked or full.
  }
}

function recall() {
  withStorage((storage) => Object.assign(memory, JSON.parse(storage.getItem(MEMORY))));
}

// Another tab may have the same link open, so only the `changes` replace what is stored.
function remember(changes) {
  withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(MEMORY)) ?? memory;
    storage.setItem(MEMORY, JSON.stringify({ ...stored, ...changes }));
  });
  Object.assign(memory, changes);
}

recall();
window.addEventListener("storage", recall);
