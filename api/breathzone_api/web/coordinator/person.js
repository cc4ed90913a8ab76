// One wearer: what their phone shows, and what only a coordinator can do.

import { h, refill, toast } from "../kit/dom.js";
import { ask, button, field, input, select } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { card, header, loaded } from "../kit/parts.js";
import { exportForm } from "../wearer/exports.js";
import { pastOf } from "../wearer/history.js";
import { limitInWords } from "../wearer/limits.js";
import { live } from "../wearer/now.js";
import { askToErase, preferenceFields } from "../wearer/settings.js";
import { askToRegister } from "./registration.js";
import { keyList, showPairing } from "./pairing.js";
import { retraining } from "./retraining.js";

export function personScreen(coordinator, userId) {
  const { api } = coordinator;
  const session = { ...coordinator, userId };
  const top = header("Person");
  const { age, panel } = live(session);
  const phones = keyList(api, { user_id: userId }, "No phone is paired.");
  const details = loaded(async () => {
    const summary = await api.get(`/users/${userId}/summary`);
    const { user } = summary;
    refill(top.firstChild, user.name);
    return [pastOf(session, summary), management(session, user, phones)];
  });
  const actions = h(
    "div.actions",
    button("Pair a phone", () => showPairing(api, { user_id: userId }).then(phones.reload), { look: "primary" }),
    button("Register a device", async () => askToRegister(api, [await api.get(`/users/${userId}`)], userId)),
    button("Edit", async () => (await askToEdit(session)) && details.reload()),
  );
  top.append(age, actions);
  return [h("a.back", { href: "#/people" }, icon("earlier"), "People"), top, panel, details];
}

function management(session, user, phones) {
  const { api, userId } = session;
  const erase = () =>
    askToErase(session, `Erase ${user.name}?`, () => {
      location.assign("#/people");
      toast("Their keys have ended, and their data is being erased.");
    });
  return h(
    "div.columns",
    h("div.stack", card("Personal model", retraining(session, { user_id: userId })), card("Paired phones", phones)),
    h(
      "div.stack",
      card("Export their data", exportForm(api, `/users/${userId}/export`)),
      card("Withdrawal", h("div.actions", button("Erase this person", erase, { look: "danger" }))),
    ),
  );
}

async function askToEdit({ api, userId }) {
  const path = `/users/${userId}`;
  const [user, presets] = await Promise.all([api.get(path), api.get("/limit-presets")]);
  const inWords = (limits) => limits.map(limitInWords).join(" and ");
  const choices = [
    ...(user.limits ? [["same", `As now: ${inWords(user.limits)}`]] : []),
    ["", "The same as everyone’s"],
    ...Object.entries(presets).map(([name, limits]) => [name, `${inWords(limits)}: ${limits[0].source}`]),
  ];
  return ask("Edit person", {
    fields: [
      field("Name", input("name", { required: true, maxlength: 200, value: user.name })),
      preferenceFields(user),
      field("Limits", select("limits", choices)),
    ],
    action: "Save",
    submit: ({ limits, ...values }) =>
      api.patch(path, limits === "same" ? values : { ...values, limits: limits || null }),
  });
}
