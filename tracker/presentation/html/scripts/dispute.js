// The dispute or fight in view: each platform's bar against the target, the tension, and whose turn it is.

function disputeBands(track) {
  const { totals, tense } = track.cards.at(-1);
  const sway = {
    label: "Target",
    limit: { value: (card) => card.target },
    lines: totals.map((_, side) => ({
      colour: sideColour(side),
      value: (card) => card.totals[side],
    })),
  };
  const tension = {
    label: "Tension",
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
  const { name, value, was, goal, scale, subject, field, platform } = reading;
  const total = askable(subject, field, score(value, was, goal), platform);
  return [
    html("div.gauge-head", html("h3", html("bdi", name)), tags, total),
    dress(bar(reading), {
      role: "meter",
      "aria-label": name,
      "aria-valuenow": value,
      "aria-valuemax": scale,
      "aria-valuetext": `${value} of ${goal}`,
    }),
  ];
}

// `peaks` are the most that sway and tension ever reach, so that the bars keep their scale.
function readings(now, before = now, peaks = []) {
  const sides = now.platforms.map(({ id, name }, side) => ({
    ...{ name, subject: now.id, field: "sway", platform: id, colour: sideColour(side) },
    ...{ value: now.totals[side], was: before.totals[side] ?? 0, goal: now.target },
    scale: peaks[0] ?? Math.max(1, now.target, ...now.totals),
  }));
  const tension = now.tense && {
    ...{ name: "Tension", subject: now.id, field: "tension", colour: "var(--heat)" },
    ...{ value: now.tension, was: before.tension, goal: now.threshold },
    scale: peaks[1] ?? Math.max(1, now.threshold, now.tension),
  };
  return { sides, tension };
}

const turnOrder = ({ round, order }) =>
  order.length > 0 &&
  html(
    "ol.order",
    html("li.eyebrow", round),
    order.map(([name, turn]) =>
      html(`li.tag.${turn}`, html("bdi", name), turn && html("small", turn)),
    ),
  );

// What a phone keeps in sight above the story.
function showGlance(card) {
  byId("glance").hidden = !card;
  if (!card) return;
  const { sides, tension } = readings(card);
  const bars = [...sides, tension].filter(given).map((reading) => {
    const { name, value, goal, colour } = reading;
    const head = html("span.gauge-head", html("bdi", name), score(value, value, goal));
    return html("span", { "--side": colour }, head, bar(reading));
  });
  const [up] = card.order.find(([, turn]) => turn === "up") ?? [];
  // A fight has no bars, which leaves room to say who is up.
  const turn = up && !bars.length && [" · ", html("bdi", up), " is up"];
  const head = [html("bdi", card.name), html("span.small", card.round || card.status, turn)];
  fill(byId("glance"), html("span.glance-head", head), html("span.glance-bars", bars));
}

function drawDispute(panel, card, { sides, tension }) {
  fill(
    panel.querySelector(".billing"),
    html("h2", html("bdi", card.name)),
    html("span.tag", card.kind),
    html("span.tag.status", { "data-state": card.state }, card.status),
    card.notes.map((note) => html("p.small", note)),
    card.bound && html("p.bound", card.bound),
    turnOrder(card),
  );
  fill(
    panel.querySelector(".standing"),
    card.platforms.map(({ intent, note }, side) =>
      html(
        "div.platform",
        { "--side": sideColour(side) },
        gauge(sides[side], card.winner === side && html("span.tag.winner", "wins")),
        intent && html("p.intent", intent),
        html("p.small", note),
      ),
    ),
    tension && html("div.tension", gauge(tension, card.brink && html("span.tag.hot", card.brink))),
  );
}

function showDispute() {
  const track = current?.watched;
  byId("dispute").hidden = !track;
  // On a live page the strip shows the present, wherever the reader is.
  if (!source.live) showGlance(track?.after(current));
  if (!track) return;
  const [card, bands] = [track.after(current), disputeBands(track)];
  const peaks = bands.map((band) => peak(track, band));
  drawDispute(byId("dispute"), card, readings(card, track.before(current), peaks));
  showChart(byId("chart"), card.platforms.length ? track : null, bands);
}
