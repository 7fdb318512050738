// Making elements. Strings only ever become text nodes, so users' text stays text.

const byId = (id) => document.getElementById(id);
const given = (part) => part || part === 0;
const data = JSON.parse(byId("data").textContent);

// A child that is as it was stays in place. So it keeps the focus, and is not laid out or read
// aloud again.
function fill(element, ...children) {
  let old = element.firstChild;
  for (const child of children.flat(2).filter(given)) {
    const node = child instanceof Node ? child : new Text(child);
    const next = old?.nextSibling;
    if (!old) element.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
  return element;
}

// An attribute named like "--side" is a CSS variable: the security policy forbids `style`.
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!given(value)) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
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
const linkTo = ({ entry, text }, look = "") => html(`a.${look}`, { href: `#${entry}` }, text);

function changeChip(change) {
  if (!change) return null;
  return html(
    `span.change.${change > 0 ? "up" : "down"}`,
    `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
  );
}

const score = (value, was, most) =>
  html("span.score", changeChip(value - was), html("b", value), ` / ${most}`);

// On a live page, a number is a button that asks why it is so.
function askable(subject, field, content, platform = 0) {
  if (!source.live) return content;
  const value = new URLSearchParams({ subject, field, platform });
  return html("button.ask", { value, title: `Why this ${field}?` }, content);
}

// A message to the reader. An open dialog covers the page, so it goes there.
let fading = null;
function notify(text) {
  const dialog = text && document.querySelector("dialog[open]");
  (dialog || document.querySelector("header")).append(fill(byId("notice"), text));
  clearTimeout(fading);
  if (text && !dialog) fading = setTimeout(notify, 10000);
}

// A row that leads to an entry.
const entryRow = (entry, look, ...children) =>
  html(`li.${look}`, html("a", { href: `#${entry}` }, html("span.number", entry), children));
const storyRow = ({ entry, what, dice }, look = "") =>
  entryRow(entry, look, html("span.what", what, " ", diceRow(dice)));
