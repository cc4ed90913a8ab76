// Choose a person, a device or groups. People and devices are searched on the server, so any number will do.

import { h, refill } from "../../kit/dom.js";
import { checkbox, field, input } from "../../kit/forms.js";

const MOST_OFFERED = 8;
const TYPING_PAUSE_MS = 150;

/** The form gets the person's id as `user_id`. `extra` are offered besides people, as `{ id, name }`. */
export const personPicker = (api, label, { extra = [], ...options } = {}) =>
  picker(label, {
    name: "user_id",
    async find(search) {
      const { items } = await api.get("/users", { search, limit: MOST_OFFERED });
      const people = items.map((user) => ({ ...user, detail: user.external_id }));
      return [...people, ...extra.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))];
    },
    ...options,
  });

/** The form gets the device's id as `device_id`. */
export const devicePicker = (api, label, options) =>
  picker(label, {
    name: "device_id",
    async find(search) {
      const { items } = await api.get("/devices", { search, limit: MOST_OFFERED });
      return items.map((device) => ({ ...device, detail: device.user_name ? `With ${device.user_name}` : "Free" }));
    },
    ...options,
  });

/** A combobox. Nothing is chosen until it is picked from the list. `onPick` is given what was. */
function picker(label, { name, find, chosen, required = true, hint, onPick }) {
  const value = input(name, { type: "hidden", value: chosen?.id });
  const box = input(null, {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    placeholder: "Type to search",
    maxlength: 200,
    value: chosen?.name,
    required,
    oninput,
    onkeydown,
    onclick: () => offer(value.value ? "" : box.value),
    onblur: close,
  });
  const row = field(label, box, hint);
  // A popover is not cut off by the dialog that it is in. Pressing on it must not take the focus from the box.
  const onmousedown = (event) => event.preventDefault();
  const list = h("ul.offers", {
    id: `${box.id}-list`,
    role: "listbox",
    "aria-label": "Matches",
    popover: "manual",
    onmousedown,
  });
  box.setAttribute("aria-controls", list.id);
  let [offers, active, newest, pause] = [[], -1, 0, null];

  function oninput() {
    close();
    value.value = "";
    box.setCustomValidity(box.value ? "Choose one from the list." : "");
    pause = setTimeout(() => offer(box.value), TYPING_PAUSE_MS);
  }

  async function offer(text) {
    const turn = ++newest;
    let whenNone = "Nothing matches.";
    const found = await find(text.trim()).catch(({ message }) => {
      whenNone = message;
      return [];
    });
    if (turn !== newest || !box.isConnected) return;
    offers = found;
    refill(
      list,
      found.length ? found.map(optionOf) : h("li.hint", { role: "option", "aria-disabled": "true" }, whenNone),
    );
    const { left, bottom, width } = box.getBoundingClientRect();
    Object.assign(list.style, { left: `${left}px`, top: `${bottom + 4}px`, width: `${width}px` });
    list.style.maxHeight = `${Math.max(innerHeight - bottom - 12, 96)}px`;
    list.togglePopover(true);
    box.setAttribute("aria-expanded", "true");
    activate(text && found.length === 1 ? 0 : -1);
  }

  const optionOf = (item, place) =>
    h(
      "li",
      { id: `${list.id}-${place}`, role: "option", onclick: () => pick(item) },
      item.name,
      " ",
      h("small", item.detail),
    );

  function activate(place) {
    active = place;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === place));
    list.children[place]?.scrollIntoView({ block: "nearest" });
    box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function pick(item) {
    [value.value, box.value] = [item.id, item.name];
    box.setCustomValidity("");
    close();
    onPick?.(item);
    value.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function close() {
    clearTimeout(pause);
    newest++;
    activate(-1);
    if (list.matches(":popover-open")) list.hidePopover();
    box.setAttribute("aria-expanded", "false");
  }

  function onkeydown(event) {
    const isOpen = list.matches(":popover-open");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && isOpen) activate(Math.min(Math.max(active + step, 0), offers.length - 1));
    else if (step) offer(value.value ? "" : box.value);
    else if (event.key === "Enter" && offers[active]) pick(offers[active]);
    else if (event.key === "Escape" && isOpen) close();
    else return;
    event.preventDefault();
  }

  row.append(value, list);
  return row;
}

/** The form gets a list of the values that are ticked. `choices` are pairs of a value and its label. */
export const tickList = (name, legend, choices, ticked = [], hint) =>
  choices.length > 0 &&
  h(
    "fieldset",
    h("legend", legend),
    h(
      "div.ticks",
      choices.map(([value, label]) => checkbox(name, label, { value, checked: ticked.includes(value) })),
    ),
    hint && h("p.hint", hint),
  );

export const groupTicks = (groups, legend, ticked, hint) =>
  tickList(
    "group_ids",
    legend,
    groups.map(({ id, name }) => [id, name]),
    ticked,
    hint,
  );

/** `choices` are a value, its label and a hint. One must be chosen. */
export const oneOf = (name, legend, choices, chosen) =>
  h(
    "fieldset",
    h("legend", legend),
    choices.map(([value, label, hint]) =>
      checkbox(name, label, { type: "radio", value, hint, required: true, checked: value === chosen }),
    ),
  );
