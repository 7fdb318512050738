// Why an entry came out as it did, and other answers: the blocks that the terminal prints.

let explained = 0;

function reasonItem(row, columns) {
  const { what, entry, value, ...details } = Object.fromEntries(columns.map((c, i) => [c, row[i]]));
  const number = entry && linkTo({ entry, text: `#${entry}` }, "see");
  const small = [number, ...Object.values(details)].filter(given).map((cell) => html("span", cell));
  return html(
    "li",
    value && html("b.value", value),
    html("p.what", what),
    html("p.small.details", small),
  );
}

const cellText = (cell) =>
  typeof cell === "boolean" ? (cell ? "yes" : "no") : [cell].flat().join(", ");

// A heading has only its text, a line has a tone too, and a table has rows.
function block({ text, tone, columns, rows: cells }) {
  if (!cells) return html(tone === undefined ? "h3.eyebrow" : `p.line.${tone}`, text);
  const rows = cells.map((row) => row.map(cellText));
  if (columns.includes("what"))
    return html("ul.reasons", ...rows.map((r) => reasonItem(r, columns)));
  if (!columns.length) return ledger(rows);
  // One wide row fits a phone only on its side.
  if (rows.length === 1) return ledger(columns.map((name, index) => [name, rows[0][index]]));
  const tableRow = (tag, texts) => html("tr", ...texts.map((cell) => html(tag, cell)));
  return html("table", tableRow("th", columns), ...rows.map((row) => tableRow("td", row)));
}

const ledger = (pairs) =>
  html(
    "dl.ledger",
    ...pairs.map(([term, value]) => html("div", html("dt", term), html("dd", value))),
  );

function drawWhy({ command, blocks, links }) {
  const dice = diceRow(story.frameOf.get(explained)?.dice);
  fill(byId("why-title"), `Why #${explained}`, dice);
  const typed = command && html("p.command", html("code", command));
  fill(byId("reasons"), typed, blocks.map(block), asides(links));
}

function showWhy(entry, why) {
  if (entry !== explained) document.dispatchEvent(new Event("explaining"));
  explained = entry;
  drawWhy(why);
  openDialog("why");
}

async function explain(entry) {
  pause();
  const why = await source.why(entry);
  if (why) showWhy(entry, why);
}

async function refreshWhy() {
  if (!byId("why").open) return fill(byId("reasons"));
  const entry = explained;
  const why = await source.why(entry);
  if (entry !== explained) return;
  if (why) return drawWhy(why);
  fill(byId("reasons"));
  byId("why").close();
}

// Any other answer. `load` gives its title and content, and is called again at each news.
let loadAnswer = null;

async function showAnswer(load) {
  loadAnswer = load;
  fill(byId("info-title"));
  fill(byId("info-body"));
  openDialog("info");
  await refreshAnswer();
}

async function refreshAnswer() {
  const load = loadAnswer;
  const [title, ...content] = byId("info").open ? await load() : [];
  if (load !== loadAnswer) return;
  fill(byId("info-title"), title);
  fill(byId("info-body"), content);
}

// The place in the story that a card's button asks about. On a live page, 0 is the present.
const placeOf = (button) =>
  source.live && (button.closest("#seat") || atEdge()) ? 0 : (current?.place ?? 0);

function showWholeSheet(button) {
  const at = placeOf(button);
  showAnswer(async () => titled(await source.sheet(button.value, at)));
}

const titled = ([heading, ...blocks]) => [heading?.text ?? "Nothing to show", ...blocks.map(block)];
