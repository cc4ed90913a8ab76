// The tenant's limits and settings. Staff who may not change them still see them.

import { h, toast } from "../../kit/dom.js";
import { ask, button, checkbox, field, form, input } from "../../kit/forms.js";
import { count, exact, UNIT } from "../../kit/levels.js";
import { card, header, loaded, notice } from "../../kit/parts.js";
import { DAY } from "../../kit/times.js";
import { areSameLimits, limitsField, limitsInWords } from "../parts/limits.js";
import { momentInWords } from "../parts/moments.js";
import { backLink, facts } from "../parts/pages.js";
import { confirmPlan, typedConfirmation } from "../parts/previews.js";
import { managesAll } from "../parts/words.js";

const asPercent = (share) => Math.round(1000 * share) / 10;

export function settingsScreen(session) {
  const { api } = session;
  const page = loaded(async () => {
    const [tenant, presets] = await Promise.all([api.get("/tenant"), api.get("/limit-presets")]);
    if (!managesAll(session)) return h("section.card", summaryOf(tenant));
    const save = async (changes) => {
      Object.assign(tenant, await api.patch("/tenant", changes));
      toast("Saved.");
    };
    return h(
      "div.columns",
      card("Limits and alerts", limitsForm(tenant, presets, save)),
      h(
        "div.stack",
        card("Name and privacy", privacyForm(tenant, save)),
        card(
          "Closing down",
          h(
            "div.actions",
            button("Erase everything", () => askToEraseAll(session, tenant), { look: "danger" }),
          ),
        ),
      ),
    );
  });
  return [backLink("manage", "Manage"), header("Limits and settings"), page];
}

const summaryOf = (tenant) =>
  facts(
    ["Limits", limitsInWords(tenant.limits)],
    ["Alert level", `${exact(tenant.alert_pm25)} ${UNIT}`],
    ["A shift is valid with", `${asPercent(tenant.valid_coverage)}% measured`],
    ["Raw readings are kept", tenant.raw_retention_days ? count(tenant.raw_retention_days, "day") : "For good"],
  );

function limitsForm(tenant, presets, save) {
  const limits = limitsField(presets, tenant.limits);
  const number = (name, min, max, value) =>
    input(name, { type: "number", step: "any", required: true, min, max, value });
  return form({
    fields: [
      h(
        "p.hint",
        "These hold for everyone who has none set on their own page. Past shifts are judged by new limits too. Past alerts stay.",
      ),
      limits,
      field(
        `Alert level, in ${UNIT}`,
        number("alert_pm25", 1, 50_000, tenant.alert_pm25),
        "An alert opens when the level stays above this, or is forecast to.",
      ),
      field(
        "Share measured for a valid shift, in %",
        number("valid_coverage", 1, 100, asPercent(tenant.valid_coverage)),
        "A shift with less gets no “within limits”, and stays out of the statistics.",
      ),
    ],
    action: "Save",
    submit(_, changes) {
      if (changes.valid_coverage) changes.valid_coverage /= 100;
      if (!areSameLimits(limits.chosen(), tenant.limits)) changes.limits = limits.chosen();
      return save(changes);
    },
  });
}

function privacyForm(tenant, save) {
  const days = input("raw_retention_days", { type: "number", min: 1, max: 36_500, value: tenant.raw_retention_days });
  return form({
    fields: [
      field("Name", input("name", { required: true, maxlength: 200, value: tenant.name })),
      checkbox("users_may_erase", "Wearers may erase themselves", { checked: tenant.users_may_erase }),
      checkbox("trains_shared_model", "Help train the shared forecast", {
        checked: tenant.trains_shared_model,
        hint: "Your readings improve the model that everyone on this service uses.",
      }),
      field("Keep raw readings for, in days", days, "Empty keeps them for good. Minute means are always kept."),
    ],
    action: "Save",
    async submit(_, changes) {
      if ("raw_retention_days" in changes) changes.raw_retention_days = Number(days.value) || null;
      const kept = changes.raw_retention_days;
      if (!kept || kept >= (tenant.raw_retention_days ?? Infinity)) return save(changes);
      const content = notice(
        "warning",
        `Raw readings from before ${momentInWords(Date.now() - kept * DAY)} will be deleted for good, and later ones as they reach that age. Their minutes stay, but can no longer be recalibrated.`,
      );
      const plan = { content, action: "Delete older readings", carryOut: () => save(changes) };
      if (!(await confirmPlan(`Keep raw readings for only ${count(kept, "day")}?`, plan)))
        throw new Error("Nothing was saved.");
    },
  });
}

const askToEraseAll = ({ api, end }, tenant) =>
  ask(`Erase ${tenant.name}?`, {
    fields: [
      h("p", "Every person, device, reading and key is deleted for good. Export first to keep a copy."),
      typedConfirmation("erase everything"),
    ],
    action: "Erase for good",
    look: "danger",
    async submit() {
      await api.delete("/tenant", { confirm: tenant.id });
      await end("Everything is being erased.");
    },
  });
