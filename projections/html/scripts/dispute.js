// The dispute in view: each platform's bar against the target, and the tension.

const MOST_NAMES = 8;

function seated(record, side, at) {
  const ids = Object.keys(record.seats).filter((who) => record.seats[who] === side);
  const names = ids.slice(0, MOST_NAMES).map((who) => cast.get(Number(who)).at(at).name);
  return names.join(", ") + (ids.length > MOST_NAMES ? ` and ${ids.length - MOST_NAMES} more` : "");
}

// A bar that grows from what it `was`, with a notch at the `goal`. Its full length is `scale`.
function gauge({ name, value, was, goal, scale }, ...tags) {
  const share = (amount) => `${(100 * amount) / scale}%`;
  return [
    html(
      "div.gauge-head",
      html("h3", name),
      tags,
      html("span.score", changeChip(value - was), html("b", value), ` / ${goal}`),
    ),
    html(
      "div.gauge",
      {
        role: "meter",
        "aria-label": name,
        "aria-valuenow": value,
        "aria-valuemax": scale,
        "aria-valuetext": `${value} of ${goal}`,
        "--now": share(value),
        "--was": share(was),
        "--goal": share(goal),
        "--unit": share(scale <= 24 ? 1 : scale),
      },
      html("span"),
    ),
  ];
}

function showDispute(at) {
  const track = inView[at];
  byId("dispute").hidden = !track;
  if (!track) return;
  const [now, scale] = [track.at(at), swayPeak(track)];
  const before = track.at(at - 1) ?? now;
  const platforms = now.platforms.map(({ name, intent, notes }, side) =>
    html(
      "div.platform",
      { "--side": sideColour(side) },
      gauge(
        { name, value: now.totals[side], was: before.totals[side] ?? 0, goal: now.target, scale },
        now.winner === side && html("span.tag.winner", "wins"),
      ),
      intent && html("p.intent", `“${intent}”`),
      html("p.small", [seated(now, side, at) || "no supporters", ...notes].join(" · ")),
    ),
  );
  const tension =
    now.tense &&
    html(
      "div.tension",
      gauge(
        {
          name: "Tension",
          value: now.tension,
          was: before.tension,
          goal: now.threshold,
          scale: tensionPeak(track),
        },
        now.brink && html("span.tag.hot", "the next hit ends it"),
      ),
    );
  const observers = seated(now, null, at);
  const aside = [now.terms, observers && `Observing: ${observers}.`].filter(present).join(" ");
  fill(
    byId("billing"),
    html("h2", now.name),
    html("span.tag", now.kind),
    html(
      "span.tag.status",
      { "data-status": now.status },
      now.status === "current" ? "under way" : now.status,
    ),
    html("p.small", now.outcome || aside),
  );
  fill(
    byId("standing"),
    platforms.length ? platforms : html("p.small", "No platform is stated yet."),
    tension,
  );
  showChart(track, at);
}
