// The form under an entry's why, on which a player challenges it.
/* global byId, data, explained, isUnanswered, write */

function sendChallenge(event) {
  event.preventDefault();
  const challenge = { on: explained, text: byId("objection").value };
  write("challenge", challenge, `Your challenge to #${explained}`);
}

function clearChallenge() {
  byId("challenge").reset();
  byId("challenging").open = false;
}

if (data.seat) {
  byId("challenge").addEventListener("submit", sendChallenge);
  byId("challenging").addEventListener("toggle", () => byId("objection").focus());
  document.addEventListener("explaining", clearChallenge);
  document.addEventListener("recorded", ({ detail }) => detail === "challenge" && clearChallenge());
  document.addEventListener("write", () => {
    byId("challenge").querySelector("button").disabled = isUnanswered();
  });
}
