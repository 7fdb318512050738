// The sheets. Of a large cast, those nearest the action are drawn and the rest wait.

const FIRST_SHEETS = 12;
const MOST_BUBBLES = 40;
let sheetsWanted = FIRST_SHEETS;

function bubbles(sheet, was) {
  const count = Math.max(sheet.sway, sheet.full);
  const look = (n) => (n < sheet.sway ? "full" : n < was ? "lost" : "");
  const fives = [];
  for (let n = 0; count <= MOST_BUBBLES && n < count; n++) {
    if (n % 5 === 0) fives.push(html("span"));
    fives.at(-1).append(html(`i.${look(n)}`));
  }
  return html("div.bubbles", { "aria-hidden": "true" }, fives);
}

// A group has no sway to show, and nor has a character whose scores are hidden.
function sheetCard(tag, heading, track, sheet) {
  const was = (track.before(current) ?? sheet).sway ?? sheet.sway;
  const side = current.watched?.after(current).seats[track.id];
  const acting = current.who.includes(track.id);
  const name = html(
    "button.follow",
    { type: "button", value: track.id, title: phrase("follow", sheet.name) },
    html("bdi", sheet.name),
  );
  const skills = Object.entries(sheet.skills);
  return html(
    `${tag}.card.${acting ? "acting" : ""}.${sheet.gone ? "gone" : ""}`,
    { "--side": given(side) && sideColour(side) },
    html(
      "div.card-head",
      html(heading, name),
      sheet.full > 0 && [html("span.unseen", phrase("sway")), score(sheet.sway, was, sheet.full)],
    ),
    html("p.small", sheet.role, sheet.impression && [" · ", html("i", sheet.impression)]),
    sheet.full > 0 && bubbles(sheet, was),
    skills.length > 0 &&
      html(
        "dl.skills",
        skills.map(([skill, value]) => html("div", html("dt", skill), html("dd", value))),
      ),
    html(
      "p.tags",
      sheet.condition && html("span.tag.hot", sheet.condition),
      sheet.notes.map((note) => html("span.tag", note)),
    ),
    sheet.bound.map((course) => html("p.bound", course)),
    sheet.reminder && html("p.reminder", sheet.reminder),
  );
}

const FORTUNES = [
  {
    label: phrase("sway"),
    limit: { value: (sheet) => sheet.full },
    lines: [{ colour: "var(--accent)", value: (sheet) => sheet.sway }],
  },
  {
    label: phrase("trouble"),
    limit: { value: () => null },
    lines: [{ colour: "var(--heat)", value: (sheet) => sheet.trouble }],
  },
];

// Whoever is being followed, with the chart of their fortunes, or else the reader's own sheet.
const portrayed = () => story.followed || data.seat;

function showPortrait() {
  const track = story.sheets.get(portrayed());
  const sheet = current && track?.after(current);
  byId("portrait").hidden = !sheet;
  byId("following").hidden = !story.followed;
  fill(byId("following").firstChild, track && phrase("following", (sheet ?? track.cards[0]).name));
  if (!sheet) return;
  fill(byId("own"), sheetCard("div", "h2", track, sheet));
  showChart(byId("fortunes"), story.followed && sheet.full > 0 ? track : null, FORTUNES);
}

function showCast() {
  const present = new Set(current?.watched?.after(current).present);
  const acting = new Set(current?.who);
  const rank = ([{ id }, sheet]) => {
    if (present.has(id)) return 0;
    if (sheet.player && !sheet.gone) return 1;
    if (acting.has(id) && story.sheets.size > FIRST_SHEETS) return 2;
    return sheet.gone ? 4 : 3;
  };
  const sheets = [...story.sheets.values()]
    .map((track) => [track, current && track.after(current)])
    .filter(([, sheet]) => sheet);
  const found = sheets
    .filter(([{ id }]) => id !== portrayed())
    .sort((one, other) => rank(one) - rank(other) || one[0].id - other[0].id);
  const shown = found
    .filter(([{ id }], index) => index < sheetsWanted || acting.has(id))
    .slice(0, sheetsWanted + FIRST_SHEETS);
  fill(
    byId("cast"),
    shown.map(([track, sheet]) => sheetCard("li", "h3", track, sheet)),
  );
  byId("more").hidden = found.length === shown.length;
  byId("nobody").hidden = sheets.length > 0;
}

byId("more").addEventListener("click", () => {
  sheetsWanted += 4 * FIRST_SHEETS;
  showCast();
});
