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
function sheetCard(tag, heading, sheet, { was = sheet.sway, side, acting }) {
  const { id, name, sway, full } = sheet;
  const follows = { value: id, title: `Follow the story of ${name}` };
  const skills = Object.entries(sheet.skills).map(([skill, value]) =>
    askable(id, skill, html("span", skill, " ", html("b", value))),
  );
  const counts = Object.entries(sheet.counts).map(([counter, value]) =>
    askable(id, counter, html("span.tag", `\u2068${counter}\u2069 ${value}`)),
  );
  return html(
    `${tag}.card.${acting ? "acting" : ""}.${sheet.gone ? "gone" : ""}`,
    { "--side": given(side) && sideColour(side) },
    html(
      "div.card-head",
      html(heading, html("button.follow", follows, html("bdi", name))),
      full > 0 && askable(id, "sway", [html("span.unseen", "Sway"), score(sway, was, full)]),
    ),
    html("p.small", sheet.role, sheet.impression && [" · ", html("i", sheet.impression)]),
    full > 0 && bubbles(sheet, was),
    skills.length > 0 && html("p.skills", skills),
    html(
      "p.tags",
      sheet.condition && askable(id, "trouble", html("span.tag.hot", sheet.condition)),
      counts,
      sheet.notes.map((note) => html("span.tag", note)),
    ),
    sheet.bound.map((course) => html("p.bound", course)),
    sheet.reminder && html("p.reminder", sheet.reminder),
    html("button.link.whole", { value: id }, "The whole sheet"),
  );
}

// How a sheet stands in the entry that the reader is at.
const atCursor = (track) => ({
  was: track.before(current)?.sway ?? undefined,
  side: current.watched?.after(current).seats[track.id],
  acting: current.who.includes(track.id),
});

const FORTUNES = [
  {
    label: "Sway",
    limit: { value: (sheet) => sheet.full },
    lines: [{ colour: "var(--accent)", value: (sheet) => sheet.sway }],
  },
  {
    label: "Trouble",
    limit: { value: () => null },
    lines: [{ colour: "var(--heat)", value: (sheet) => sheet.trouble }],
  },
];

// Whoever is being followed, with a chart. They may have done nothing in this part of the story.
function showPortrait() {
  const track = story.sheets.get(story.followed);
  byId("portrait").hidden = byId("following").hidden = !track;
  if (!track) return;
  const now = current && track.after(current);
  const sheet = now ?? track.cards[0];
  fill(byId("following").firstChild, "Following ", html("bdi", sheet.name));
  fill(byId("followed"), sheetCard("div", "h2", sheet, now ? atCursor(track) : {}));
  showChart(byId("fortunes"), now?.full > 0 ? track : null, FORTUNES);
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
    .filter(([{ id }]) => id !== story.followed)
    .sort((one, other) => rank(one) - rank(other) || one[0].id - other[0].id);
  const shown = found
    .filter(([{ id }], index) => index < sheetsWanted || acting.has(id))
    .slice(0, sheetsWanted + FIRST_SHEETS);
  fill(
    byId("cast"),
    ...shown.map(([track, sheet]) => sheetCard("li", "h3", sheet, atCursor(track))),
  );
  byId("more").hidden = found.length === shown.length;
  byId("nobody").hidden = sheets.length > 0 || Boolean(story.followed);
}

byId("more").addEventListener("click", () => {
  sheetsWanted += 4 * FIRST_SHEETS;
  showCast();
});
