// The buttons for the moves that the tracker offers: the likely ones, and the rest one tap further.
/* global byId, fill, html, openMove, present */
/* exported showMoves */

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

// A button holds no id, which changes each turn, so that it need not be drawn again.
function moveButton(move) {
  return html(
    "button.move",
    { value: present.moves.indexOf(move), title: move.line },
    html("b", move.option || move.action),
    !move.option && move.does && html("small", move.does),
    move.dice && html("small", move.odds?.[0] ?? move.dice),
  );
}

// A row of buttons for an action with options, and a single button for one without.
function actionRow(moves) {
  const { action, does, option } = moves[0];
  if (!option) return moves.map(moveButton);
  const heading = html("p.action", html("b", action), " ", html("span.small", does));
  return html("div.verb", { role: "group", "aria-label": action }, heading, moves.map(moveButton));
}

function ownerGroups(moves) {
  const owners = groupBy(moves, ({ owner }) => owner);
  return owners.map((own) => {
    const heading = own[0].owner || (owners.length > 1 && "You");
    const actions = groupBy(own, ({ action, does }) => `${action} ${does}`).flatMap(actionRow);
    return html("div.moves", heading && html("h2.eyebrow", heading), actions);
  });
}

function showMoves() {
  const others = present.moves.filter((move) => !move.likely);
  fill(byId("moves"), ownerGroups(present.moves.filter((move) => move.likely)));
  byId("more-moves").hidden = !others.length;
  fill(byId("other-moves"), byId("more-moves").open && ownerGroups(others));
}

if (byId("seat")) {
  byId("more-moves").addEventListener("toggle", showMoves);
  byId("seat").addEventListener("click", ({ target }) => {
    const move = present.moves[target.closest(".move")?.value];
    if (move) openMove(move);
  });
}
