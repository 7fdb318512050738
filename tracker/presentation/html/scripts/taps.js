// Nothing that has just appeared or moved takes a tap, which would be meant for what was there.
/* global byId */
/* exported holdTaps */

const SETTLING = 500; // longer than the gap in a double tap
const settling = new Map();

function holdTaps(element) {
  element.classList.add("settling");
  clearTimeout(settling.get(element));
  const release = () => element.classList.remove("settling");
  settling.set(element, setTimeout(release, SETTLING));
}

// The style passes each tap to the held element itself, where a dialog would take it to close.
function dropTap(event) {
  if (!event.target.matches(".settling")) return;
  event.preventDefault();
  event.stopPropagation();
  holdTaps(event.target);
}

function onOpenOrClose(changes) {
  for (const { target } of changes) {
    if (target.open) holdTaps(target);
    else if (byId("seat")) [byId("seat"), byId("receipt")].forEach(holdTaps);
  }
}

document.addEventListener("click", dropTap, { capture: true });
for (const dialog of document.querySelectorAll("dialog")) {
  new MutationObserver(onOpenOrClose).observe(dialog, { attributeFilter: ["open"] });
}
