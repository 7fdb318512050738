// The dispute in view: each platform's bar against the target, the tension, and whose turn it is.

function disputeBands(track) {
  const { totals, tense } = track.cards.at(-1);
  const sway = {
    label: phrase("target"),
    limit: { value: (card) => card.target },
    lines: totals.map((_, side) => ({
      colour: sideColour(side),
      value: (card) => card.totals[side],
    })),
  };
  const tension = {
    label: phrase("tension"),
    limit: { value: (card) => card.threshold },
    lines: [{ colour: "var(--heat)", value: (card) => card.tension }],
  };
  return tense ? [sway, tension] : [sway];
}

// A bar that grows from what it `was`, with a notch at the `goal`. Its full length is `scale`.
function bar({ value, was, goal, scale }) {
  const share = (amount) => `${(100 * amount) / scale}%`;
  const unit = share(scale <= 24 ? 1 : scale);
  return html(
    "span.gauge",
    { "--now": share(value), "--was": share(was), "--goal": share(goal), "--unit": unit },
    html("span"),
  );
}

function gauge(reading, ...tags) {
  const { name, value, was, goal, scale } = reading;
  return [
    html("div.gauge-head", html("h3", html("bdi", name)), tags, score(value, was, goal)),
    dress(bar(reading), {
      role: "meter",
      "aria-label": name,
      "aria-valuenow": value,
      "aria-valuemax": scale,
      "aria-valuetext": phrase("of", value, goal),
    }),
  ];
}

function readings(track, bands) {
  const [before, now] = [track.before(current), track.after(current)];
  const scale = peak(track, bands[0]);
  const sides = now.platforms.map(({ name }, side) => ({
    name,
    value: now.totals[side],
    was: before.totals[side] ?? 0,
    goal: now.target,
    scale,
    colour: sideColour(side),
  }));
  const tension = now.tense && {
    name: phrase("tension"),
    value: now.tension,
    was: before.tension,
    goal: now.threshold,
    scale: peak(track, bands[1]),
    colour: "var(--heat)",
  };
  return { sides, tension };
}

const turnOrder = ({ round, order }) =>
  order.length > 0 &&
  html(
    "ol.order",
    html("li.eyebrow", round),
    order.map(([name, turn]) =>
      html(`li.tag.${turn}`, html("bdi", name), turn && html("small", phrase(turn))),
    ),
  );

// What a phone keeps in sight above the story.
function showGlance(card, { sides, tension }) {
  fill(
    byId("glance"),
    html("span.glance-head", html("bdi", card.name), html("span.small", card.turn || card.status)),
    html(
      "span.glance-bars",
      [...sides, tension]
        .filter(given)
        .map((reading) =>
          html(
            "span",
            { "--side": reading.colour },
            html(
              "span.gauge-head",
              html("bdi", reading.name),
              score(reading.value, reading.value, reading.goal),
            ),
            bar(reading),
          ),
        ),
    ),
  );
}

function showDispute() {
  const track = current?.watched;
  byId("dispute").hidden = byId("glance").hidden = !track;
  if (!track) return;
  const [card, bands] = [track.after(current), disputeBands(track)];
  const { sides, tension } = readings(track, bands);
  fill(
    byId("billing"),
    html("h2", html("bdi", card.name)),
    html("span.tag", card.kind),
    html("span.tag.status", { "data-state": card.state }, card.status),
    card.notes.map((note) => html("p.small", note)),
    card.bound && html("p.bound", card.bound),
    turnOrder(card),
  );
  fill(
    byId("standing"),
    card.platforms.map(({ intent, note }, side) =>
      html(
        "div.platform",
        { "--side": sideColour(side) },
        gauge(sides[side], card.winner === side && html("span.tag.winner", phrase("wins"))),
        intent && html("p.intent", intent),
        html("p.small", note),
      ),
    ),
    tension && html("div.tension", gauge(tension, card.brink && html("span.tag.hot", card.brink))),
  );
  showGlance(card, { sides, tension });
  showChart(byId("chart"), sides.length ? track : null, bands);
}
