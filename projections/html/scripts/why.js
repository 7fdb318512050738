// Why an entry came out as it did: the blocks that `tracker why` prints.

function reasonItem(columns, row) {
  const main = Math.max(0, columns.indexOf("what"));
  const details = row.map((cell, index) => (columns[index] === "entry" ? `#${cell}` : cell));
  details.splice(main, 1);
  return html(
    "li",
    html("p", linked(row[main])),
    html("p.small", linked(details.filter(present).join(" · "))),
  );
}

const BLOCKS = {
  heading: (text) => html("h3.eyebrow", text),
  line: (text, tone) => html(`p.small.${tone}`, linked(text)),
  table: (columns, rows) =>
    columns.length
      ? html(
          "ul.reasons",
          rows.map((row) => reasonItem(columns, row)),
        )
      : html(
          "dl.ledger",
          rows.map(([term, value]) => html("div", html("dt", term), html("dd", value))),
        ),
};

function showWhy(at) {
  fill(
    byId("reasons"),
    html("h2", { id: "why-title" }, `Why #${reel.numbers[at]}`, diceRow(at)),
    html("p.command", html("code", read("command", at))),
    read("why", at).map(([kind, ...parts]) => BLOCKS[kind](...parts)),
  );
  byId("why").showModal();
  byId("why").scrollTop = 0;
}
