// The limits in force. A wearer can add to the coordinator's, and never remove them.

import { h } from "../kit/dom.js";
import { ask, button, field, input, select } from "../kit/forms.js";
import { exact, span, UNIT } from "../kit/levels.js";
import { card, list, listRow, loaded } from "../kit/parts.js";

const OWN = "Your own limit";

export const limitInWords = ({ pm25, hours }) => `${exact(pm25)} ${UNIT} over ${span(hours)}`;

export function limitsCard({ api, userId }) {
  const path = `/users/${userId}`;
  const add = (limit) => api.post(`${path}/own-limits`, limit).then(region.reload);
  const remove = ({ hours, pm25 }) => api.delete(`${path}/own-limits`, { hours, pm25 }).then(region.reload);
  const rowOf = (limit, action) => listRow(limitInWords(limit), [limit.source], action);
  const removal = (limit) =>
    button("Remove", () => remove(limit), { look: "quiet", "aria-label": `Remove ${limitInWords(limit)}` });
  const region = loaded(async () => {
    const [{ own_limits: own }, { windows }] = await Promise.all([api.get(path), api.get(`${path}/exposure`)]);
    // The wearer's own come last among the windows.
    const given = windows.slice(0, windows.length - own.length).map((window) => ({ ...window, pm25: window.limit }));
    return list(
      given.map((limit) => rowOf(limit)),
      own.map((limit) => rowOf(limit, removal(limit))),
    );
  });
  const offer = async () => askForLimit(await api.get("/limit-presets"), add);
  return card("Limits", region, h("div.actions", button("Add a limit", offer)));
}

function askForLimit(presets, add) {
  const known = Object.values(presets).flat();
  const pm25 = input("pm25", { type: "number", min: 0.1, max: 50_000, step: "any", required: true });
  const hours = input("hours", { type: "number", min: 0.25, max: 168, step: "any", required: true, value: 24 });
  const choices = known.map((limit, index) => [index, `${limitInWords(limit)}: ${limit.source}`]);
  const preset = select("preset", [["", OWN], ...choices]);
  preset.addEventListener("change", () => {
    if (preset.value) [pm25.value, hours.value] = [known[preset.value].pm25, known[preset.value].hours];
  });
  for (const figure of [pm25, hours]) figure.addEventListener("input", () => (preset.value = ""));
  return ask("Add a limit", {
    fields: [field("Source", preset), h("div.pair", field(`Mean, in ${UNIT}`, pm25), field("Over, in hours", hours))],
    action: "Add",
    submit: (values) => add({ pm25: values.pm25, hours: values.hours, source: known[values.preset]?.source ?? OWN }),
  });
}
