// Change a person's record. Only what was changed is sent.

import { h } from "../../kit/dom.js";
import { ask, button, field, input, select, zoneSelect } from "../../kit/forms.js";
import { exact, UNIT } from "../../kit/levels.js";
import { ACTIVITIES } from "../../wearer/diary/labels.js";
import { areSameLimits, limitsField } from "../parts/limits.js";
import { groupTicks } from "../parts/pickers.js";
import { confirmPlan } from "../parts/previews.js";
import { peopleNamed } from "./enrol.js";

export async function askToEdit(session, user, groups) {
  const { api } = session;
  const isManager = session.may("manager");
  const [tenant, presets] = await Promise.all([api.get("/tenant"), api.get("/limit-presets")]);
  const limits = limitsField(presets, user.limits, tenant.limits);
  const attributes = attributesField(user.attributes);
  const level = {
    type: "number",
    min: 1,
    max: 50_000,
    step: "any",
    value: user.alert_pm25_is_default ? null : user.alert_pm25,
  };
  // Only a manager takes someone out of a group.
  const offered = groups.filter(({ id }) => isManager || !user.group_ids.includes(id));

  async function submit(values, { group_ids: groupIds, ...changes }) {
    if (changes.name?.trim() === "") throw new Error("“Name” must be filled in.");
    if (groupIds) await confirmUnblinding(user, offered, groupIds);
    if (changes.name && !values.external_id.trim()) await refuseTwin(api, user, changes.name.trim());
    for (const name of ["external_id", "alert_pm25"]) if (changes[name]?.trim() === "") changes[name] = null;
    if (!areSameLimits(limits.chosen(), user.limits) && isManager) changes.limits = limits.chosen();
    if (JSON.stringify(attributes.chosen()) !== JSON.stringify(user.attributes))
      changes.attributes = attributes.appliedTo((await api.get(`/users/${user.id}`)).attributes);
    if (Object.keys(changes).length) await api.patch(`/users/${user.id}`, changes);
    if (groupIds) await regroup(api, user, offered, groupIds);
    return true;
  }

  return ask("Edit person", {
    wide: true,
    fields: [
      h(
        "div.pair.roomy",
        field("Name", input("name", { required: true, maxlength: 200, value: user.name })),
        field("ID", input("external_id", { maxlength: 200, value: user.external_id })),
        field("Time zone", zoneSelect("timezone", user.timezone)),
        field("Usual activity", select("activity", ACTIVITIES, user.activity)),
      ),
      groupTicks(offered, isManager ? "Groups" : "Add to groups", user.group_ids),
      isManager && [
        limits,
        field(
          `Alert level, in ${UNIT}`,
          input("alert_pm25", level),
          `Empty is the same as everyone’s: ${exact(tenant.alert_pm25)}.`,
        ),
      ],
      attributes,
    ],
    action: "Save",
    submit,
  });
}

async function confirmUnblinding(user, offered, ticked) {
  if (!offered.some(({ id, blinded }) => blinded && user.group_ids.includes(id) && !ticked.includes(id))) return;
  const plan = { content: h("p", "They may then see their levels."), action: "Remove", carryOut: () => true };
  if (!(await confirmPlan(`Remove ${user.name} from a blinded group?`, plan))) throw new Error("Nothing was saved.");
}

async function refuseTwin(api, user, name) {
  if ((await peopleNamed(api, [name])).some(({ id }) => id !== user.id)) {
    throw new Error("Someone else has that name. Give this person an ID, or a name that tells them apart.");
  }
}

/** Joining comes first: staff who are limited to groups lose sight of someone who is in none of them. */
async function regroup(api, user, offered, ticked) {
  const path = (groupId) => `/groups/${groupId}/members/${user.id}`;
  for (const id of ticked) if (!user.group_ids.includes(id)) await api.put(path(id));
  for (const { id } of offered) if (user.group_ids.includes(id) && !ticked.includes(id)) await api.delete(path(id));
}

export function attributesField(attributes) {
  function rowOf([name, value]) {
    const boxes = [input(null, { maxlength: 200, value: name }), input(null, { maxlength: 200, value })];
    const row = h("div.pair", field("Attribute", boxes[0]), field("Value", boxes[1]));
    // A value that was not touched keeps its type, so that the text "007" does not become 7.
    row.entry = () => [boxes[0].value.trim(), boxes[1].value === `${value}` ? value : typed(boxes[1].value.trim())];
    return row;
  }
  const typed = (text) => (`${Number(text)}` === text && Number.isFinite(Number(text)) ? Number(text) : text);
  const rows = h("div.stack", Object.entries(attributes).map(rowOf));
  const element = h(
    "fieldset.stack",
    h("legend", "Attributes"),
    h("p.hint", "Such as a job or an age. Statistics can be split by them. Empty a value to remove it."),
    rows,
    h(
      "div.actions",
      button("Add an attribute", () => rows.append(rowOf(["", ""]))),
    ),
  );
  element.chosen = () =>
    Object.fromEntries([...rows.children].map((row) => row.entry()).filter(([name, value]) => name && value !== ""));
  // The API replaces all of them, and someone else may have changed one meanwhile.
  element.appliedTo = (latest) => {
    const chosen = element.chosen();
    const isRemoved = (name) => Object.hasOwn(attributes, name) && !Object.hasOwn(chosen, name);
    return Object.fromEntries([
      ...Object.entries(latest).filter(([name]) => !isRemoved(name)),
      ...Object.entries(chosen).filter(([name, value]) => value !== attributes[name]),
    ]);
  };
  return element;
}
