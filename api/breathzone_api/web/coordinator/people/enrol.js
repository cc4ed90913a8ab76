// Enrol people, and never the same name twice: twins would look alike in every list.

import { h, refill, toast } from "../../kit/dom.js";
import { ask, field, STAY, zoneSelect } from "../../kit/forms.js";
import { count } from "../../kit/levels.js";
import { notice } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { BROWSER_ZONE, since } from "../../kit/times.js";
import { allGroups } from "../parts/lists.js";
import { personLink } from "../parts/pages.js";
import { groupTicks } from "../parts/pickers.js";

// Few enough for the length of an address.
const NAMES_A_REQUEST = 25;
const MOST_TWINS_NAMED = 8;

const keyOf = (name) => name.toLowerCase();

export async function askToEnrol({ api, me }) {
  const groups = await allGroups(api);
  const names = h("textarea", { name: "names", rows: 4, required: true, oninput: () => refill(warning) });
  const warning = h("div.stack", { role: "status" });

  // Every try looks for twins afresh, since one whose answer was lost may have enrolled them.
  async function submit({ timezone, group_ids: groupIds }) {
    const typed = names.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (!typed.length) throw new Error("Type at least one name.");
    const twins = await peopleNamed(api, typed);
    const seen = new Set(twins.map(({ name }) => keyOf(name)));
    const fresh = typed.filter((name) => !seen.has(keyOf(name)) && seen.add(keyOf(name)));
    if (fresh.length === typed.length) {
      return api.post("/users/bulk", { items: fresh.map((name) => ({ name, timezone, group_ids: groupIds })) });
    }
    names.value = fresh.join("\n");
    refill(warning, twinWarning(twins, fresh.length));
    return STAY;
  }

  const enrolled = await ask("Enrol people", {
    fields: [
      field("Names", names, "One a line. A code such as P-017 keeps real names out of the service."),
      warning,
      field("Time zone", zoneSelect("timezone", BROWSER_ZONE), "Where they live and work."),
      groupTicks(groups, "Groups", me.group_ids?.length === 1 ? me.group_ids : []),
    ],
    action: "Enrol",
    submit,
  });
  if (enrolled?.items?.length === 1) location.assign(addressOf("people", enrolled.items[0].id));
  else if (enrolled?.items) toast(`${enrolled.items.length} people are enrolled.`);
}

export async function peopleNamed(api, names) {
  const found = [];
  for (let at = 0; at < names.length; at += NAMES_A_REQUEST) {
    found.push(...(await api.all("/users", { name: names.slice(at, at + NAMES_A_REQUEST) })));
  }
  return found;
}

function twinWarning(twins, left) {
  const line = ({ id, name, created_at: enrolled }) =>
    h("span.line", personLink(id, name), ` is enrolled already (${since(enrolled)}).`);
  const advice = "For another person of the same name, add something that tells them apart.";
  return notice(
    "unknown",
    twins.length ? twins.slice(0, MOST_TWINS_NAMED).map(line) : h("span.line", "A name was in the list twice."),
    twins.length > MOST_TWINS_NAMED && h("span.line", `So are ${twins.length - MOST_TWINS_NAMED} more.`),
    left ? `Repeats were taken off the list. Press Enrol again for the ${count(left, "name")} left. ${advice}` : advice,
  );
}
