// Build elements. A string always becomes a text node, so nothing that a person typed is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 5000;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const { style = {}, ...attributes } = parts[0]?.constructor === Object ? parts.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(parts));
  return element;
}

/** `h("a.button", { href }, "text", child)`. The attributes are optional, and empty children are left out. */
export const h = (selector, ...parts) => build((tag) => document.createElement(tag), selector, parts);
export const svg = (selector, ...parts) => build((tag) => document.createElementNS(SVG, tag), selector, parts);

/** Replace the content. Focus returns to the element with the same `data-place`, so a live update never takes it. */
export function refill(container, ...children) {
  const place = container.contains(document.activeElement) && document.activeElement.dataset.place;
  container.replaceChildren(...present(children));
  if (place) container.querySelector(`[data-place="${CSS.escape(place)}"]`)?.focus({ preventScroll: true });
}

/** Say something to a screen reader only. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export function toast(text) {
  const message = h("p", text);
  document.getElementById("toast").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MS);
}
