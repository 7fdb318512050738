// The story. Only the entries near the reader are in the document.

const REACH = 40;
const story = byId("story");
const feed = byId("feed");
const drawn = new Map();

// Text in which each "#12" that is on this page is a link, and a house rule's `key` is set as code.
function linked(text) {
  return text.split(/(#[1-9]\d*|`[a-z-]+`)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return html("code", part.slice(1, -1));
    return frameOf.has(Number(part.slice(1))) ? html("a", { href: part }, part) : part;
  });
}

function diceRow(at) {
  const dice = read("dice", at);
  const label = dice.map(([look, shown]) =>
    look === "face" ? shown : `${look} ${shown.replace(/^\D$/, "")}`,
  );
  return (
    dice.length > 0 &&
    html(
      "span.dice",
      { role: "img", "aria-label": `Dice: ${label.join(", ")}` },
      dice.map(([look, shown]) => html(`span.die.${look}`, shown)),
    )
  );
}

function entryItem(at) {
  const [number, session, dice] = [reel.numbers[at], read("session", at), diceRow(at)];
  const opens = reel.sessions[session]?.first === at;
  const marks = read("marks", at).map((mark) => html("span.mark", mark));
  return html(
    "li",
    { "data-at": at },
    opens &&
      html(
        "h2.chapter",
        html("span", sessionName(session)),
        html("time", reel.sessions[session].date),
      ),
    html(
      `div.entry.${read("tone", at)}`,
      html("a.number", { href: `#${number}`, "aria-label": `Entry ${number}` }, number),
      html("p.what", linked(read("what", at))),
      html(
        `div.extras.${dice || marks.length ? "" : "spare"}`,
        html("button.why", { type: "button", title: `Why #${number} came out so` }, dice, "Why?"),
        marks,
      ),
    ),
  );
}

// Items that stay are left in place, and so keep the focus and any selection.
function drawAround(centre) {
  const [first, last] = [Math.max(0, centre - REACH), Math.min(lastAt, centre + REACH)];
  for (const [at, item] of drawn) {
    if (at < first || at > last) {
      item.remove();
      drawn.delete(at);
    }
  }
  for (let at = last; at >= first; at--) {
    if (!drawn.has(at)) drawn.set(at, feed.insertBefore(entryItem(at), drawn.get(at + 1) ?? null));
  }
}

function markCurrent(current) {
  for (const [at, item] of drawn) {
    item.classList.toggle("ahead", at > current);
    if (at === current) item.setAttribute("aria-current", "step");
    else item.removeAttribute("aria-current");
  }
}

function showInFeed(at, stay) {
  if (!stay) drawAround(at);
  markCurrent(at);
  if (stay) return;
  const item = drawn.get(at);
  story.scrollTop = item.offsetTop - Math.max(0, (story.clientHeight - item.offsetHeight) * 0.6);
}

// Near either end of what is drawn, draw on, and keep what is being read where it is.
function followScroll(current) {
  const above = story.scrollTop;
  const below = story.scrollHeight - story.clientHeight - above;
  if ((above > 300 || drawn.has(0)) && (below > 300 || drawn.has(lastAt))) return;
  const middle = above + story.clientHeight / 2;
  const anchor = [...feed.children].findLast((item) => item.offsetTop <= middle);
  const offset = anchor.offsetTop - above;
  drawAround(Number(anchor.dataset.at));
  markCurrent(current);
  story.scrollTop = anchor.offsetTop - offset;
}
