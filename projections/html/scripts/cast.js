// The sheets. Of a large cast, those nearest the action are drawn and the rest wait.

const FIRST_SHEETS = 12;
const MOST_BUBBLES = 40;
let sheetsWanted = FIRST_SHEETS;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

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

function sheetCard({ track, sheet }, at, side, acting) {
  const was = (track.at(at - 1) ?? sheet).sway;
  const trouble = sheet.trouble > 0 && `trouble ${sheet.trouble}`;
  const condition = [trouble, (trouble || sheet.gone) && sheet.condition]
    .filter(present)
    .join(", ");
  const hasSway = sheet.full > 0 || sheet.sway > 0;
  return html(
    `li.card.${acting ? "acting" : ""}.${sheet.gone ? "gone" : ""}`,
    { "--side": present(side) && sideColour(side) },
    html(
      "div.card-head",
      html("h3", sheet.name),
      hasSway &&
        html(
          "span.score",
          html("span.unseen", "sway "),
          changeChip(sheet.sway - was),
          html("b", sheet.sway),
          ` / ${sheet.full}`,
        ),
    ),
    html("p.small", sheet.role, sheet.impression && [" · ", html("i", sheet.impression)]),
    hasSway && bubbles(sheet, was),
    html(
      "dl.skills",
      Object.entries(sheet.skills).map(([skill, score]) =>
        html("div", html("dt", skill), html("dd", score)),
      ),
    ),
    html(
      "p.tags",
      condition && html("span.tag.hot", condition),
      sheet.notes.map((note) => html("span.tag", note)),
    ),
    sheet.reminder && html("p.reminder", html("b", "Reminder: "), sheet.reminder),
  );
}

function showCast(at) {
  const seats = inView[at]?.at(at).seats ?? {};
  const acting = new Set(read("who", at));
  const tonight = sessionCast.get(read("session", at));
  const sought = folded(byId("find").value.trim());
  const rank = ({ track: { id }, sheet }) => {
    if (id in seats) return 0;
    if (sheet.player && !sheet.gone) return 1;
    if (acting.has(id) && cast.size > FIRST_SHEETS) return 2;
    if (sheet.gone) return 5;
    return tonight.has(id) ? 3 : 4;
  };
  const found = [...cast.values()]
    .map((track) => ({ track, sheet: track.at(at) }))
    .filter(({ sheet }) => sheet && (!sought || folded(sheet.name).includes(sought)))
    .sort((one, other) => rank(one) - rank(other));
  const shown = found
    .filter(({ track }, index) => index < sheetsWanted || acting.has(track.id))
    .slice(0, sheetsWanted + FIRST_SHEETS);
  fill(
    byId("cast"),
    shown.map((one) => sheetCard(one, at, seats[one.track.id], acting.has(one.track.id))),
  );
  fill(byId("more"), `Show more (${found.length - shown.length} left)`).hidden =
    found.length === shown.length;
  fill(byId("nobody"), sought ? "Nobody has that name here." : "Nobody has come on yet.").hidden =
    found.length > 0;
}
