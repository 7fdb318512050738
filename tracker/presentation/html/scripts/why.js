// Why an entry came out as it did: the blocks that `tracker why` prints.

let explained = 0;

function reasonItem(row, main) {
  const details = row.filter((cell, index) => index !== main && given(cell));
  return html(
    "li",
    html("p.what", row[main]),
    html(
      "p.small.details",
      details.map((cell) => html("span", cell)),
    ),
  );
}

const cellText = (cell) => (typeof cell === "boolean" ? phrase(cell) : [cell].flat().join(", "));

// A heading has only its text, a line has a tone too, and a table has rows.
function block({ text, tone, columns, rows: cells }) {
  if (!cells) return html(tone === undefined ? "h3.eyebrow" : `p.small.${tone}`, text);
  const rows = cells.map((row) => row.map(cellText));
  if (columns.includes("what")) {
    const items = rows.map((row) => reasonItem(row, columns.indexOf("what")));
    return html("ul.reasons", items);
  }
  if (!columns.length) return ledger(rows);
  // One wide row fits a phone only on its side.
  if (rows.length === 1) return ledger(columns.map((name, index) => [name, rows[0][index]]));
  const tableRow = (tag, texts) =>
    html(
      "tr",
      texts.map((cell) => html(tag, cell)),
    );
  return html(
    "table",
    tableRow("th", columns),
    rows.map((row) => tableRow("td", row)),
  );
}

const ledger = (pairs) =>
  html(
    "dl.ledger",
    pairs.map(([term, value]) => html("div", html("dt", term), html("dd", value))),
  );

function drawWhy({ command, blocks, links = [] }) {
  const dice = diceRow(story.frameOf.get(explained)?.dice);
  fill(byId("why-title"), phrase("whyTitle", explained), dice);
  fill(
    byId("reasons"),
    html("p.command", html("code", command)),
    blocks.map(block),
    links.length > 0 &&
      html(
        "p.asides",
        links.map((link) => linkTo(link, "see")),
      ),
  );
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
