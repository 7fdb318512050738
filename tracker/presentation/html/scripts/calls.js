// What the table waits for, and what is new for the reader: above every tab, and in the title.
/* global byId, data, fill, html, memory, present, remember */
/* exported isNew, markSeen, showCalls, verdicts */

const campaignName = document.querySelector("h1").textContent;
let lastCalls = data.present.yours;
let speaker = null;

// An entry that a fix has changed is new again. Its first mark leads to that fix.
const versionOf = ({ entry, marks }) => (marks?.[0] ? `${entry} ${marks[0].entry}` : entry);
const isNew = (told) => Boolean(data.seat) && !memory.seen.includes(versionOf(told));
const markSeen = (told) => remember({ seen: [...memory.seen, ...told.map(versionOf)] });

// The latest ones, and those on the reader's own challenges.
function verdicts() {
  const all = [...(present.answers ?? []), ...(present.verdicts ?? [])];
  return [...new Map(all.map((told) => [told.entry, told])).values()];
}

function unreadMarks() {
  const secrets = present.secrets?.filter(isNew).length;
  return [
    secrets > 0 && (secrets > 1 ? `${secrets} secrets for you` : "A secret for you"),
    verdicts().some(isNew) && "A verdict",
  ].filter(Boolean);
}

// A call without its numbers, such as "Your turn".
const occasionOf = (call) => call.replace(/(: .*|\.)$/, "");

function showCalls() {
  const { yours, waiting } = present;
  const marks = unreadMarks();
  // Several calls are told without their numbers, if there are buttons that have them.
  const hasMoves = present.moves?.length > 0;
  const own = hasMoves && yours[2] ? yours.map(occasionOf).join(" · ") : yours.join(" ");
  byId("yours").classList.toggle("unfolded", !hasMoves);
  fill(byId("yours"), html("span", own)).hidden = !yours.length;
  fill(byId("unread"), html("span", `${marks.join(" · ")}: tap to read`)).hidden = !marks.length;
  fill(byId("waiting"), html("span", waiting.join(" "))).hidden = !waiting.length;
  const secretive = data.referee ? "Holds secrets: " : "";
  const parts = [...yours.slice(0, 1).map(occasionOf), ...marks, campaignName, present.reader];
  document.title = secretive + parts.join(" · ");
  const known = lastCalls.map(occasionOf);
  if (memory.sound && yours.some((call) => !known.includes(occasionOf(call)))) chime();
  lastCalls = yours;
}

// A browser lets a page make sounds only once it has been tapped.
function wakeSpeaker() {
  if (!memory.sound) return;
  speaker ??= window.AudioContext && new AudioContext();
  speaker?.resume();
}

function chime() {
  if (!speaker) return;
  navigator.vibrate?.(200);
  const tone = new OscillatorNode(speaker, { frequency: 660 });
  const volume = new GainNode(speaker, { gain: 0.3 });
  volume.gain.setTargetAtTime(0, speaker.currentTime + 0.15, 0.1);
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.8);
}

function switchSound({ target }) {
  remember({ sound: target.checked });
  wakeSpeaker();
  if (memory.sound) chime();
}

byId("waiting").addEventListener("click", () => byId("waiting").classList.toggle("unfolded"));
if (data.seat) {
  byId("sound").checked = memory.sound;
  byId("sound").addEventListener("change", switchSound);
  document.addEventListener("click", wakeSpeaker);
}
