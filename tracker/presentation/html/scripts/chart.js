// A chart of a track: sway above, and tension or trouble in a strip below.

const MARGIN = { left: 26, right: 14, top: 20, bottom: 20 };
const plotted = new Map();

// The most that a band of the chart reaches.
const peak = (track, { limit, lines }) =>
  track.cards.reduce(
    (most, card) => Math.max(most, ...[limit, ...lines].map(({ value }) => value(card) ?? 0)),
    1,
  );

// Level between changes, sloping into each. A value that does not exist yet is left out.
function points(cards, value, x, y) {
  const values = cards.map(value);
  return values.flatMap((now, step) => {
    const level = step && now === values[step - 1] && now === values[step + 1];
    return !given(now) || level ? [] : [[x(step), y(now)]];
  });
}

const through = (corners) =>
  corners.length ? `M${corners.map((corner) => corner.map((n) => n.toFixed(1))).join("L")}` : "";
const under = (corners, floor) =>
  corners.length ? `${through(corners)}V${floor}H${corners[0][0]}Z` : "";
const chartLabel = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);

// `bands` are the upper one and perhaps a lower, each with a `label`, a `limit` and `lines`.
function plot(box, track, bands, width, height) {
  const steps = [...track.steps];
  const cards = steps.map((frame) => track.after(frame));
  const [left, right, floor] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const strip = bands[1] ? Math.round(height * 0.17) : 0;
  const x = (step) => left + ((right - left) * step) / Math.max(1, steps.length - 1);
  const frames = [
    [MARGIN.top, floor - strip - (strip && 28), 5],
    [floor - strip, floor, 1],
  ];
  const grid = [
    chartLabel(`#${steps[0].entry}`, left, height - 3, "start"),
    steps.length > 1 && chartLabel(`#${steps.at(-1).entry}`, right, height - 3, "end"),
  ];
  const series = bands.flatMap((band, index) => {
    const [[top, base, rules], most] = [frames[index], peak(track, band)];
    const y = (value) => base - ((base - top) * value) / most;
    for (let value = 0; value <= most; value += Math.ceil(most / rules)) {
      grid.push(
        svg("path.grid", { d: `M${left},${y(value)}H${right}` }),
        chartLabel(value, left - 8, y(value) + 4, "end"),
      );
    }
    grid.push(
      svg("path.limit", { d: through(points(cards, band.limit.value, x, y)) }),
      chartLabel(band.label, left, top - 7, "start"),
    );
    // Level lines would hide one another, so each runs a little apart.
    const apart = (side) => ((side % 4) - (Math.min(band.lines.length, 4) - 1) / 2) * 2.5;
    return band.lines.map((line, side) => ({ ...line, base, y: (n) => y(n) + apart(side) }));
  });
  const curves = () =>
    series.map(({ colour, value, y, base }) => {
      const corners = points(cards, value, x, y);
      const area = svg("path.area", { d: under(corners, base) });
      return svg("g", { "--side": colour }, area, svg("path.curve", { d: through(corners) }));
    });
  const [past, cursor] = [svg("rect", { height }), svg("g")];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("clipPath", { id: `${box.id}-past` }, past),
    grid,
    svg("g.future", curves()),
    svg("g", { "clip-path": `url(#${box.id}-past)` }, curves()),
    cursor,
  );
  fill(box, picture);

  function moveTo(frame) {
    const step = latest(steps, frame.moment, ({ moment }) => moment);
    const [now, card] = [x(Math.max(0, step)), track.after(frame)];
    dress(picture, { "aria-label": `Chart of ${card.name}` });
    dress(past, { width: now });
    const dots = series
      .filter(({ value }) => given(value(card)))
      .map(({ value, y, colour }) =>
        svg("circle", { cx: now, cy: y(value(card)), r: 4.5, "--side": colour }),
      );
    fill(cursor, svg("path.cursor", { d: `M${now},${MARGIN.top - 8}V${floor}` }), dots);
  }
  const frameAt = (share) =>
    steps[Math.round(clamp((share * width - left) / (right - left), 0, 1) * (steps.length - 1))];
  return { track, key: `${steps.length} ${width} ${height}`, moveTo, frameAt };
}

// It is drawn in sixteenths of the root's font size, so that it grows with a shared screen's text.
function showChart(box, track, bands) {
  box.hidden = !track?.steps.length;
  if (box.hidden || !box.clientWidth) return;
  const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const [width, height] = [box.clientWidth / unit, box.clientHeight / unit];
  const old = plotted.get(box);
  if (old?.track !== track || old.key !== `${track.steps.length} ${width} ${height}`) {
    plotted.set(box, plot(box, track, bands, width, height));
  }
  plotted.get(box).moveTo(current);
}

function frameUnder({ currentTarget: box, clientX }) {
  const { left, width } = box.getBoundingClientRect();
  return plotted.get(box).frameAt((clientX - left) / width);
}
