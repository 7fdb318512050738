// The data that the tracker computed, and ways to look it up. `at` is a frame's index.

const reel = JSON.parse(byId("reel").textContent);
const lastAt = reel.numbers.length - 1;
const frameOf = new Map(reel.numbers.map((number, at) => [number, at]));

function unpack(place) {
  const value = reel.pool[place];
  return Array.isArray(value) ? value.map(unpack) : value;
}

const read = (field, at) => unpack(reel.columns[field][at]);

// The index of the last of these rising frames that is not after `at`, or -1.
function latest(frames, at) {
  let [low, high] = [0, frames.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frames[middle] <= at) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// One sheet or dispute through the replay.
class Track {
  constructor(id, changes) {
    let record = {};
    this.id = Number(id);
    this.frames = changes.map(([at]) => at);
    this.records = changes.map(([, changed]) => (record = { ...record, ...changed }));
  }

  at(at) {
    return this.records[latest(this.frames, at)];
  }
}

const tracks = (all) =>
  new Map(Object.entries(all).map(([id, changes]) => [Number(id), new Track(id, changes)]));
const cast = tracks(reel.cast);
const disputes = tracks(reel.disputes);

// A dispute's steps are the frames that belong to it. It stays in view until play moves on.
const stepsOf = new Map([...disputes.keys()].map((id) => [id, []]));
const inView = [];
const sessionCast = new Map();
for (let at = 0; at <= lastAt; at++) {
  const [dispute, session, subjects] = ["dispute", "session", "who"].map((field) =>
    read(field, at),
  );
  const lingers = at > 0 && !subjects.length && session === read("session", at - 1);
  stepsOf.get(dispute)?.push(at);
  inView.push(disputes.get(dispute) ?? (lingers ? inView[at - 1] : null));
  if (!sessionCast.has(session)) sessionCast.set(session, new Set());
  for (const who of subjects) sessionCast.get(session).add(who);
}

function sessionName(number) {
  const { title } = reel.sessions[number];
  return `Session ${number}${title && `: ${title}`}`;
}
