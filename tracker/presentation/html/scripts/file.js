// A page that is a file holds everything, and answers its own questions.

const MOST_CHARACTERS = 60;
const CANNOT_UNPACK = {
  blocks: [
    { text: "This browser cannot unpack the reasons in a file this long.", tone: "alert" },
    {
      text:
        "Open it in iOS 16.4, Safari 16.4, Firefox 113 or any later one, or in Chrome. " +
        "Or ask the referee for a file of one session.",
      tone: "",
    },
  ],
};
const everyFrame = story.frames;
const searchTexts = new Map();

// The tracker says what each letter counts as.
const folded = (text) => text.replace(/[^a-z0-9 ]/gu, (letter) => data.folding[letter] ?? letter);

const QUERY_PARTS = /"([^"]+)"|'(\S.*?)'(?!\S)|[^\s"]+/g;

// As `search` does: words and "phrases" must all be found, and a name stands for its aliases too.
// A file has no stemmer, so it finds no other form of a word.
function matcher(query) {
  const parts = folded(query.replace(/[“”„‟«»]/g, '"')).matchAll(QUERY_PARTS);
  const terms = [...parts].map(([word, double, single]) => {
    const phrase = (double ?? single ?? word).trim();
    const isName = (name) => name === phrase || name.split(" ").includes(phrase);
    return [phrase, data.aliases.filter((names) => names.some(isName)).flat()];
  });
  const spaced = (text) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return (text) =>
    terms.every(
      ([term, names]) => text.includes(term) || names.some((n) => spaced(text).includes(spaced(n))),
    );
}

function searchText(frame) {
  if (!searchTexts.has(frame)) searchTexts.set(frame, folded(`${frame.what} ${frame.words ?? ""}`));
  return searchTexts.get(frame);
}

const source = {
  first: story.first,
  last: story.last,

  start() {},
  async reach() {},
  async extend() {},

  async follow(who) {
    retell(new Story(data.stretches, story.sheets.has(who) ? who : 0));
  },

  async why(entry) {
    for (const bundles of data.whys) {
      const bundle = bundles[Math.floor(entry / data.bundle)];
      const isPacked = typeof bundle === "string";
      if (isPacked && !window.DecompressionStream) return CANNOT_UNPACK;
      const why = (isPacked ? await inflated(bundle) : bundle)?.[entry];
      if (why) return why;
    }
  },

  async sheet(who, at) {
    return data.sheets[who].find(({ place }) => place >= at).blocks;
  },

  async landmarks() {
    return everyFrame.flatMap((frame) => frame.landmarks ?? []);
  },

  // Whoever has yet to come on goes by the name that they will come on with.
  async characters(query) {
    const fits = matcher(query);
    const now = current ?? everyFrame[0];
    return [...story.sheets.values()]
      .map((track) => ({ id: track.id, name: (track.after(now) ?? track.cards[0]).name }))
      .filter(({ name }) => fits(folded(name)))
      .slice(0, MOST_CHARACTERS);
  },

  async matches(query) {
    const fits = matcher(query);
    return { found: everyFrame.filter((frame) => fits(searchText(frame))).reverse() };
  },
};

function inflated(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
  ).json();
}
