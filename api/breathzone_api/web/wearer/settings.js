// What a wearer may change, take away or end.

import { h, toast } from "../kit/dom.js";
import { ask, button, field, form, input, select, zoneSelect } from "../kit/forms.js";
import { UNIT } from "../kit/levels.js";
import { card, header, loaded } from "../kit/parts.js";
import { signOut } from "../session.js";
import { exportForm } from "./exports.js";
import { limitsCard } from "./limits.js";
import { pushSwitch } from "./push.js";

export const ACTIVITIES = [
  ["sleep", "Asleep"],
  ["sedentary", "Sitting"],
  ["light", "Light, such as office work"],
  ["moderate", "Moderate, such as brisk walking"],
  ["high", "Hard, such as running"],
];

export function settingsScreen(session) {
  const { api, userId } = session;
  const path = `/users/${userId}`;
  const preferences = loaded(async () => {
    const user = await api.get(path);
    const submit = async (values) => {
      await api.patch(path, values);
      toast("Saved.");
    };
    return [h("p.hint", `For ${user.name}`), form({ fields: preferenceFields(user), action: "Save", submit })];
  });
  const erase = () =>
    askToErase(session, "Erase you and your data?", () =>
      session.end("Your data is being erased. Nothing of yours is left in this browser."),
    );
  return [
    header("Settings"),
    h(
      "div.columns",
      h("div.stack", h("section.card", pushSwitch(session)), card("Preferences", preferences), limitsCard(session)),
      h(
        "div.stack",
        card("Export my data", exportForm(api, `${path}/export`)),
        card("Leave", h("div.actions", signOutButton(session), button("Erase me", erase, { look: "danger" }))),
      ),
    ),
  ];
}

export const preferenceFields = (user) => [
  field(
    `Alert level, in ${UNIT}`,
    input("alert_pm25", { type: "number", min: 1, max: 50_000, step: "any", required: true, value: user.alert_pm25 }),
    "An alert opens when the level stays above this, or is forecast to.",
  ),
  field("Time zone", zoneSelect("timezone", user.timezone), "Sets the clock times, and where each day begins."),
  field("Usual activity", select("activity", ACTIVITIES, user.activity), "Sets the estimate of what is breathed in."),
];

export const signOutButton = (session) =>
  button("Sign out", () =>
    ask("Sign out?", {
      fields: h("p", "This browser forgets its key and all that it stored. Coming back takes a new link."),
      action: "Sign out",
      submit: () => signOut(session),
    }),
  );

export function askToErase({ api, userId }, question, afterwards) {
  const confirmation = input("confirmation", {
    required: true,
    pattern: "\\s*[Ee][Rr][Aa][Ss][Ee]\\s*",
    title: "erase",
  });
  return ask(question, {
    fields: [
      h("p", "Every reading, alert, model and key is deleted for good. Export first to keep a copy."),
      field("Type “erase” to confirm", confirmation),
    ],
    action: "Erase for good",
    look: "danger",
    submit: async () => {
      await api.delete(`/users/${userId}`);
      await afterwards();
    },
  });
}
