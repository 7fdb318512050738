// The part of the story that the page holds: stretches that the tracker computed, end to end.

// The index of the last of these rising values that is not above `value`, or -1.
function latest(items, value, read = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (read(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// One sheet or dispute through the story. `steps` are the frames that are about it.
class Track {
  moments = [];
  cards = [];
  steps = [];

  constructor(id) {
    this.id = id;
  }

  note(moment, changes) {
    this.moments.push(moment);
    this.cards.push({ ...this.cards.at(-1), ...changes });
  }

  after(frame) {
    return this.cards[latest(this.moments, frame.moment)];
  }

  before(frame) {
    return this.cards[latest(this.moments, frame.moment - 1)] ?? this.after(frame);
  }
}

// `frames` are those that the reader moves through: all, or only the `followed` character's.
class Story {
  stretches = [];
  frames = [];
  frameOf = new Map();
  sheets = new Map();
  disputes = new Map();
  moments = 0;
  watched = null;

  constructor(stretches, followed = 0) {
    this.followed = followed;
    this.first = stretches[0].first;
    for (const stretch of stretches) this.add(stretch);
  }

  add(stretch) {
    this.stretches.push(stretch);
    this.last = stretch.last;
    for (const kind of ["sheets", "disputes"]) {
      for (const [key, changes] of Object.entries(stretch[kind])) {
        const id = Number(key);
        if (!this[kind].has(id)) this[kind].set(id, new Track(id));
        for (const [moment, changed] of changes)
          this[kind].get(id).note(this.moments + moment, changed);
      }
    }
    for (const frame of stretch.frames) this.take(frame);
  }

  take(frame) {
    frame.moment = this.moments++;
    frame.place ??= frame.entry;
    frame.who ??= [];
    // A dispute that has stopped stays in view until play moves on.
    const lingers = !frame.who.length && !frame.landmarks;
    this.watched = this.disputes.get(frame.dispute) ?? (lingers ? this.watched : null);
    frame.watched = this.watched;
    if (frame.dispute) this.watched.steps.push(frame);
    for (const who of frame.who) this.sheets.get(who).steps.push(frame);
    if (this.followed && ![frame.who, frame.named].flat().includes(this.followed)) return;
    frame.index = this.frames.push(frame) - 1;
    this.frameOf.set(frame.entry, frame);
  }

  nearest(place) {
    return this.frames[latest(this.frames, place, (frame) => frame.place)] ?? this.frames[0];
  }
}

let story = new Story(data.stretches);
// The frame that the reader is at. There is none while the story is empty.
let current;
