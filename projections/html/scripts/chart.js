// A dispute's chart: platform sway against the target, and tension below it.

const chart = byId("chart");
const MARGIN = { left: 26, right: 14, top: 20, bottom: 20 };
let plotted = null;

const peak = (track, values) =>
  track.records.reduce((most, record) => Math.max(most, ...values(record)), 1);
const swayPeak = (track) => peak(track, (record) => [record.target, ...record.totals]);
const tensionPeak = (track) => peak(track, (record) => [record.threshold, record.tension]);

// Level between changes, sloping into each. A value that does not exist yet is left out.
function points(steps, track, value, x, y) {
  const values = steps.map((at) => value(track.at(at)));
  return values.flatMap((now, step) => {
    const level = step && now === values[step - 1] && now === values[step + 1];
    return now === undefined || level ? [] : [[x(step), y(now)]];
  });
}

const through = (corners) =>
  `M${corners.map((corner) => corner.map((n) => n.toFixed(1))).join("L")}`;
const under = (corners, floor) => `${through(corners)}V${floor}H${corners[0][0]}Z`;

function plot(track, width, height) {
  const steps = stepsOf.get(track.id);
  const final = track.records.at(-1);
  const [left, right, floor] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const strip = final.tense ? Math.round(height * 0.17) : 0;
  const base = floor - strip - (strip && 28);
  const [most, tensest] = [swayPeak(track), tensionPeak(track)];
  const x = (step) => left + ((right - left) * step) / Math.max(1, steps.length - 1);
  const y = (sway) => base - ((base - MARGIN.top) * sway) / most;
  const yTension = (tension) => floor - (strip * tension) / tensest;
  // Level platforms would hide one another, so each runs a little apart.
  const ySide = (side) => (sway) =>
    y(sway) + ((side % 4) - (Math.min(final.totals.length, 4) - 1) / 2) * 2.5;
  const line = (value, scale) => points(steps, track, value, x, scale);
  const label = (text, atX, atY, anchor) =>
    svg("text", { x: atX, y: atY, "text-anchor": anchor }, text);

  const grid = [];
  for (let sway = 0; sway <= most; sway += Math.ceil(most / 5)) {
    grid.push(
      svg("path.grid", { d: `M${left},${y(sway)}H${right}` }),
      label(sway, left - 8, y(sway) + 4, "end"),
    );
  }
  const target = line((record) => record.target, y);
  grid.push(
    svg("path.limit", { d: through(target) }),
    label("target", left, target[0][1] - 7, "start"),
    label(`#${reel.numbers[steps[0]]}`, left, height - 3, "start"),
    steps.length > 1 && label(`#${reel.numbers[steps.at(-1)]}`, right, height - 3, "end"),
  );
  const series = final.totals.map((_, side) => ({
    colour: sideColour(side),
    value: (record) => record.totals[side],
    scale: ySide(side),
    floor: base,
  }));
  if (strip) {
    const threshold = line((record) => record.threshold, yTension);
    series.push({
      colour: "var(--heat)",
      value: (record) => record.tension,
      scale: yTension,
      floor,
    });
    grid.push(
      svg("path.grid", { d: `M${left},${floor}H${right}` }),
      svg("path.limit", { d: through(threshold) }),
      label("tension", left, floor - strip - 7, "start"),
      label(track.records[0].threshold, left - 8, threshold[0][1] + 4, "end"),
    );
  }
  const curves = () =>
    series.map((one) => {
      const corners = line(one.value, one.scale);
      const area = svg("path.area", { d: under(corners, one.floor) });
      return svg("g", { "--side": one.colour }, area, svg("path.curve", { d: through(corners) }));
    });
  const [past, cursor] = [svg("rect", { height }), svg("g")];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("clipPath", { id: "past" }, past),
    grid,
    svg("g.future", curves()),
    svg("g", { "clip-path": "url(#past)" }, curves()),
    cursor,
  );
  fill(chart, picture);

  function moveTo(at) {
    const [now, record] = [x(latest(steps, at)), track.at(at)];
    const totals = record.platforms.map(
      (platform, side) => `${platform.name} ${record.totals[side]}, `,
    );
    const tension = record.tense ? `, tension ${record.tension}` : "";
    dress(picture, {
      "aria-label": `Chart of ${record.name}. Now: ${totals.join("")}target ${record.target}${tension}.`,
    });
    dress(past, { width: now });
    const dots = series
      .filter((one) => one.value(record) !== undefined)
      .map((one) =>
        svg("circle", { cx: now, cy: one.scale(one.value(record)), r: 4.5, "--side": one.colour }),
      );
    fill(cursor, svg("path.cursor", { d: `M${now},${MARGIN.top - 8}V${floor}` }), dots);
  }
  const frameAt = (offset) =>
    steps[Math.round(clamp((offset - left) / (right - left), 0, 1) * (steps.length - 1))];
  return { track, width, height, moveTo, frameAt };
}

function showChart(track, at) {
  const { clientWidth: width, clientHeight: height } = chart;
  if (plotted?.track !== track || plotted.width !== width || plotted.height !== height) {
    plotted = plot(track, width, height);
  }
  plotted.moveTo(at);
}
