// Making elements. Strings only ever become text nodes, so users' text stays text.

const byId = (id) => document.getElementById(id);
const present = (part) => part || part === 0;

function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(present));
  return element;
}

// An attribute named like "--side" is a CSS variable: the security policy forbids `style`.
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!present(value)) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return element;
}

// `html("p.note", { title: "…" }, child, child)`, where the attributes may be left out.
const maker =
  (create) =>
  (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    return fill(dress(create(tag), { class: classes.join(" "), ...attributes }), ...children);
  };
const html = maker((tag) => document.createElement(tag));
const svg = maker((tag) => document.createElementNS(byId("timeline").namespaceURI, tag));

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sideColour = (side) => `var(--side-${side % 6})`;

function changeChip(change) {
  if (!change) return null;
  return html(
    `span.change.${change > 0 ? "up" : "down"}`,
    `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
  );
}
