// Fields, buttons that wait, and dialogs.

import { h, toast } from "./dom.js";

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
    report(problem.message);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

export function button(label, work, { look = "plain", ...attributes } = {}) {
  const onclick = (event) => whileBusy(event.currentTarget, work, toast);
  return h(`button.${look}`, { type: "button", onclick, ...attributes }, label);
}

/** `submit` is given the values by name. What it throws is shown in the form, which keeps what was typed. */
export function form({ fields, action, submit, look = "primary", beside }) {
  const fault = h("p.fault", { role: "alert" });
  const send = h(`button.${look}`, action);
  const onsubmit = (event) => {
    event.preventDefault();
    fault.textContent = "";
    const values = Object.fromEntries(new FormData(event.target));
    whileBusy(
      send,
      () => submit(values),
      (message) => (fault.textContent = message),
    );
  };
  return h("form", { onsubmit }, fields, fault, h("div.actions", beside, send));
}

function dialog(title, contentOf) {
  const id = `dialog-${++lastId}`;
  const box = h("dialog", { "aria-labelledby": id, onclose: () => box.remove() }, h("h2", { id }, title));
  box.append(...contentOf(() => box.close()));
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", resolve));
}

/** Resolve with what `submit` returned, or with nothing if the person cancels before it is sent. */
export async function ask(title, { submit, ...options }) {
  let sent;
  await dialog(title, (close) => [
    form({ ...options, beside: button("Cancel", close), submit: (values) => (sent = submit(values)).then(close) }),
  ]);
  // Closing does not call a request back, and its answer may hold a key that is shown only once.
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
