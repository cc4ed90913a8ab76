// Fields, buttons that wait, and dialogs.

import { h, toast } from "./dom.js";
import { inWords } from "./problems.js";

let lastId = 0;

export function field(label, control, hint) {
  control.id = `field-${++lastId}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

export const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });

/** Its value in a form is true or false. Boxes that share a name and each have a `value` give a list. */
export const checkbox = (name, label, { hint, ...attributes } = {}) =>
  h("label.check", input(name, { type: "checkbox", ...attributes }), h("span", label, hint && h("small", hint)));

/** `choices` are pairs of a value and its label. */
export const select = (name, choices, chosen) =>
  h(
    "select",
    { name },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export function zoneSelect(name, chosen) {
  const zones = [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const choices = zones.map((zone) => [zone, zone.replaceAll("_", " ")]);
  return select(name, choices, chosen);
}

/** A second press does nothing meanwhile. `aria-disabled` keeps the focus, which `disabled` would drop. */
async function whileBusy(control, work, report) {
  if (control.hasAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  try {
    await work();
  } catch (problem) {
    report(problem);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

export function button(label, work, { look = "plain", ...attributes } = {}) {
  const onclick = (event) => whileBusy(event.currentTarget, work, ({ message }) => toast(message));
  return h(`button.${look}`, { type: "button", onclick, ...attributes }, label);
}

function valuesOf(element) {
  const data = new FormData(element);
  const values = Object.fromEntries(data);
  for (const control of element.querySelectorAll("[name]:is([type=checkbox], [multiple]):enabled")) {
    const isList = control.multiple || control.hasAttribute("value");
    values[control.name] = isList ? data.getAll(control.name) : control.checked;
  }
  return values;
}

/**
 * `submit` is given all the values by name, and then only those that have changed since the form was made or last sent.
 * An edit sends the second, so that it undoes nobody else's. What `submit` throws is shown in the form.
 */
export function form({ fields, action, submit, look = "primary", beside }) {
  const fault = h("p.fault", { role: "alert" });
  const send = h(`button.${look}`, action);
  const element = h("form", fields, fault, h("div.actions", beside, send));
  let saved = valuesOf(element);

  async function sendValues() {
    const values = valuesOf(element);
    const hasChanged = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
    await submit(values, Object.fromEntries(Object.entries(values).filter(hasChanged)));
    saved = values;
  }

  function showFault(problem) {
    const labelOf = (name) => element.querySelector(`[name="${name}"]`)?.labels?.[0]?.textContent;
    fault.textContent = problem.errors ? inWords(problem, labelOf) : problem.message;
  }

  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fault.textContent = "";
    whileBusy(send, sendValues, showFault);
  });
  return element;
}

/** `contentOf` is given a function that closes the dialog, and the dialog. Resolves once it has closed. */
export function dialog(title, contentOf) {
  const id = `dialog-${++lastId}`;
  const box = h("dialog", { "aria-labelledby": id, onclose: () => box.remove() }, h("h2", { id }, title));
  box.append(...contentOf(() => box.close(), box));
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", resolve));
}

/** Returned by a dialog's `submit` to keep it open, as after a preview. */
export const STAY = Symbol("stay");

/** Resolve with what `submit` returned, or with nothing if the person cancels before it is sent. */
export async function ask(title, { submit, beside, wide = false, ...options }) {
  let sent;
  await dialog(title, (close, box) => {
    box.classList.toggle("wide", wide);
    const cancel = button("Cancel", close);
    // A request cannot be called back, so Cancel is not offered while one is under way.
    box.addEventListener("cancel", (event) => cancel.disabled && event.preventDefault());
    async function send(...values) {
      cancel.disabled = true;
      sent = (async () => submit(...values))();
      if ((await sent.finally(() => (cancel.disabled = false))) === STAY) sent = undefined;
      else close();
    }
    return [form({ ...options, beside: [beside?.(close), cancel], submit: send })];
  });
  // A browser may close the dialog all the same, and the answer may hold a key that is shown only once.
  return sent?.catch(() => undefined);
}

export const tell = (title, ...content) =>
  dialog(title, (close) => [h("div.stack", content), h("div.actions", button("Done", close, { look: "primary" }))]);

/** Text to take away. Without HTTPS there is no clipboard, and it is selected instead. */
export function copyable(label, value, hint) {
  const box = input(null, { value, readonly: true, onfocus: () => box.select() });
  const copy = button("Copy", async () => {
    box.focus();
    await navigator.clipboard?.writeText(value);
    if (navigator.clipboard) copy.textContent = "Copied";
  });
  const row = field(label, box, hint);
  row.classList.add("copyable");
  box.after(copy);
  return row;
}
