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

/** Focus returns to the element with the same `data-focus`, so that new content never takes it away. */
function keepingFocus(container, change) {
  const name = container.contains(document.activeElement) && document.activeElement.dataset.focus;
  change();
  if (name) container.querySelector(`[data-focus="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}

export const refill = (container, ...children) =>
  keepingFocus(container, () => container.replaceChildren(...present(children)));

/**
 * Change only what differs, so that a screen reader keeps its place in content that is live.
 * An element with listeners must have a `heldUntil`: it is replaced whole, and not before that time.
 */
export const patch = (container, ...children) =>
  keepingFocus(container, () => patchChildren(container, h("div", children)));

function patchChildren(parent, wanted) {
  const [olds, news] = [[...parent.childNodes], [...wanted.childNodes]];
  for (const surplus of olds.slice(news.length)) surplus.remove();
  news.forEach((node, index) => (olds[index] ? patchNode(olds[index], node) : parent.append(node)));
}

function patchNode(old, wanted) {
  if (old.heldUntil > Date.now() && "heldUntil" in wanted) return;
  if ("heldUntil" in old || "heldUntil" in wanted || !old.cloneNode().isEqualNode(wanted.cloneNode())) {
    old.replaceWith(wanted);
  } else {
    patchChildren(old, wanted);
  }
}

/** Say something to a screen reader only. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** `action` may be a button, such as Undo. Empty text clears the last message. */
export function toast(text, action) {
  const message = h("p", text, action);
  refill(document.getElementById("toast"), text && message);
  setTimeout(() => message.remove(), action ? 2 * TOAST_MS : TOAST_MS);
}
