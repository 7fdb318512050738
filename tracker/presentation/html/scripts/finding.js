// The two ways to find a place in the story: search, and the contents.

const MATCHES_AT_ONCE = 50;
let searching = null;

// Whether the page is at the place in the browser's history that a dialog took.
let atDialog = Boolean(history.state?.dialog);

// A dialog has a place in the browser's history, so that Back closes it.
function openDialog(id) {
  closeDialogs();
  if (!history.state?.dialog) {
    writeAddress();
    history.replaceState({ beforeDialog: true }, "");
    history.pushState({ dialog: true }, "");
  }
  atDialog = true;
  byId(id).showModal();
  byId(id).querySelector(".dialog-body").scrollTop = 0;
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  notify();
}

// A dialog that was closed in another way keeps its place, so Back has to go one further.
function onHistoryMove({ state }) {
  const wasClosed = atDialog && !document.querySelector("dialog[open]");
  atDialog = Boolean(state?.dialog);
  closeDialogs();
  if (wasClosed && state?.beforeDialog) history.back();
}

function showCharacters(characters) {
  byId("people").hidden = !characters.length;
  fill(
    byId("people").lastChild,
    characters.map(({ id, name }) =>
      html("li", html("button.follow.tag", { type: "button", value: id }, html("bdi", name))),
    ),
  );
}

// The latest come first. A source that gives `before` has more of the story to look through.
async function showMatches(search) {
  search.wanted += MATCHES_AT_ONCE;
  do {
    if (search.before !== 0 && search.found.length < search.wanted) {
      const { found, before = 0 } = await source.matches(search.query, search.before);
      if (search !== searching) return;
      Object.assign(search, { found: search.found.concat(found), before });
    }
    const count = search.found.length.toLocaleString("en");
    const tally = `Entries: ${count}${search.before ? " so far" : ""}, the latest first`;
    const some = search.before || search.found.length;
    fill(byId("tally"), some ? tally : "No entry matches").hidden = false;
    fill(byId("matches"), ...search.found.slice(0, search.wanted).map((found) => storyRow(found)));
  } while (search.before && search.found.length < search.wanted && byId("search").open);
  byId("further").hidden = !search.before && search.found.length <= search.wanted;
}

async function refreshSearch() {
  const query = byId("query").value.trim();
  const search = (searching = { query, found: [], wanted: 0 });
  const entry = query.match(/^#?(\d{1,12})$/)?.[1];
  fill(byId("numbered"), entry && linkTo({ entry, text: `Go to entry ${entry}` }, "main-button"));
  byId("further").hidden = true;
  if (!query || !byId("search").open) {
    fill(byId("matches"));
    byId("tally").hidden = true;
  }
  if (!byId("search").open) return showCharacters([]);
  const characters = await source.characters(query);
  if (search !== searching) return;
  showCharacters(characters);
  if (query) await showMatches(search);
}

function openSearch() {
  pause();
  openDialog("search");
  byId("query").select();
  refreshSearch();
}

async function refreshContents() {
  if (!byId("contents").open) return fill(byId("landmarks"));
  const rows = (await source.landmarks()).map(({ entry, kind, text, date }) =>
    entryRow(entry, kind, html("span.what", text), date && html("time", date)),
  );
  const none = html("li.blank", "There has been no session, dispute or fight yet.");
  fill(byId("landmarks"), rows.length ? rows : none);
}

async function openContents() {
  pause();
  openDialog("contents");
  await refreshContents();
  const behind = (link) => Number(link.hash.slice(1)) <= current.place;
  [...byId("landmarks").querySelectorAll("a")]
    .findLast(behind)
    ?.scrollIntoView({ block: "center" });
}

// A phone that asked the server at each letter would keep it busy with words that nobody wants.
let typing = null;
byId("query").addEventListener("input", () => {
  clearTimeout(typing);
  searching = null;
  if (source.live) typing = setTimeout(refreshSearch, 200);
  else refreshSearch();
});
byId("asking").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("numbered").firstChild?.click();
  byId("search").querySelector("#matches a, .follow")?.focus();
});
byId("going").addEventListener("submit", (event) => {
  event.preventDefault();
  jump(byId("wanted").valueAsNumber);
  event.target.reset();
});
byId("further").addEventListener("click", () => showMatches(searching));
