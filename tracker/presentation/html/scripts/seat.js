// What holds only now: the calls on the table or on this player, their whole sheet, their secrets.

function showPresent({ calls, sheet, told }) {
  fill(
    byId("calls"),
    calls.map(({ text, yours }) => html(`li.${yours ? "yours" : ""}`, text)),
  );
  fill(byId("details").lastChild, sheet.map(block));
  byId("told").hidden = !told.length;
  const secrets = told.map(({ entry, what }) => entryRow(entry, "", html("span.what", what)));
  fill(byId("newest-secret"), secrets[0]);
  fill(byId("earlier-secrets"), secrets.slice(1)).parentElement.hidden = told.length < 2;
}

document.addEventListener("shown", () => {
  byId("calls").hidden = !atEdge();
  byId("details").hidden = !atEdge() || portrayed() !== data.seat;
});
