// Who may come in, as what, and until when: staff's browsers, programs and gateways.

import { h } from "../../kit/dom.js";
import { ask, button, field, input } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { badge, card, loaded, notice } from "../../kit/parts.js";
import { addDays, BROWSER_ZONE, dateOf, iso, MINUTE, since, startOfDay } from "../../kit/times.js";
import { askToRevoke, keyRow, linkRow, showKey, showLink } from "../parts/keys.js";
import { allGroups, shortList } from "../parts/lists.js";
import { actionsCard, actionsHeader, backLink } from "../parts/pages.js";
import { groupTicks, oneOf } from "../parts/pickers.js";
import { listed, managesAll, ROLES } from "../parts/words.js";

// Short, since such a link opens other people's data.
const LINK_MINUTES = 60;

export function reachInWords(groupIds, groups) {
  if (!groupIds) return "Everyone";
  return (
    listed(groups.filter(({ id }) => groupIds.includes(id)).map(({ name }) => name)) || "Nobody: their groups are gone"
  );
}

export function staffScreen(session) {
  const { api, me } = session;
  const staff = loaded(async () => {
    const [keys, links, groups, tenant] = await Promise.all([
      api.all("/keys", { kind: "tenant" }),
      api.all("/pairings", { for_staff: true }),
      allGroups(api),
      api.get("/tenant"),
    ]);
    const rightsOf = ({ role, group_ids: groupIds }) => [ROLES[role][0], reachInWords(groupIds, groups)];
    const revoke = (key) => askToRevoke(api, key, consequencesOf(key, tenant)).then(staff.reload);
    const rowOf = (key) =>
      key.id === me.id
        ? { ...keyRow(key, { facts: rightsOf(key) }), marks: badge("good", "This browser") }
        : keyRow(key, { facts: rightsOf(key), revoke: () => revoke(key) });
    const waiting = links.map((link) => linkRow(api, link, staff.reload, rightsOf(link)));
    return shortList([...waiting, ...keys.map(rowOf)]);
  });

  async function invite() {
    const pairing = await askForRights(
      session,
      "Invite a colleague",
      "Their name",
      "Make a link",
      ({ expires_at: ends, ...rights }) =>
        api.post("/pairings", { ...rights, key_expires_at: ends, valid_minutes: LINK_MINUTES }),
    );
    if (pairing)
      await showLink(
        `Link for ${pairing.label}`,
        pairing,
        `the staff’s view, as a ${ROLES[pairing.role][0].toLowerCase()}`,
      );
    await staff.reload();
  }

  async function issue() {
    const issued = await askForRights(session, "Key for a program", "What it is for", "Issue", (rights) =>
      api.post("/keys", rights),
    );
    if (issued) await showKey(`Key for ${issued.label}`, "Key", issued.key);
    await staff.reload();
  }

  return [
    backLink("manage", "Manage"),
    actionsHeader(
      "Staff and keys",
      button("Key for a program", issue),
      button([icon("add"), "Invite"], invite, { look: "primary" }),
    ),
    card("Staff and programs", staff),
    managesAll(session) && gatewaysCard(api),
  ];
}

function consequencesOf(key, tenant) {
  const isFirst = Date.parse(key.created_at) - Date.parse(tenant.created_at) < MINUTE && key.label === "First key";
  return [
    isFirst &&
      notice(
        "warning",
        "This is the first key, which scripts are most likely to use, and the way back in if every browser is signed out. " +
          "Without another like it, only the operator can let you in again.",
      ),
    h("p", "Whoever or whatever uses it loses access within seconds, and the unused links that it made end."),
    h("p", key.last_used_at ? `It was last used ${since(key.last_used_at)}.` : "It has not been used."),
  ];
}

async function askForRights({ api, me }, title, nameLabel, action, send) {
  const groups = await allGroups(api);
  const roles = Object.entries(ROLES).map(([role, words]) => [role, ...words]);
  const days = { type: "date", min: dateOf(Date.now(), BROWSER_ZONE) };
  return ask(title, {
    fields: [
      field(nameLabel, input("label", { required: true, maxlength: 200 })),
      oneOf("role", "Role", roles, "viewer"),
      groupTicks(
        groups,
        "Only these groups",
        [],
        `With none ticked, they see ${me.group_ids ? "whom you see" : "everyone"}.`,
      ),
      field(
        "Last day",
        input("last_day", days),
        me.expires_at ? "Empty ends when your own access does." : "Empty is for good.",
      ),
    ],
    action,
    submit: ({ label, role, group_ids: groupIds, last_day: lastDay }) =>
      send({
        label,
        role,
        group_ids: groupIds?.length ? groupIds : null,
        expires_at: lastDay ? iso(startOfDay(addDays(lastDay, 1), BROWSER_ZONE)) : null,
      }),
  });
}

function gatewaysCard(api) {
  const list = loaded(async () => {
    const keys = await api.all("/keys", { kind: "ingest" });
    const revoke = (key) =>
      askToRevoke(api, key, h("p", "Readings that are sent with it are refused from then on.")).then(list.reload);
    return keys.length > 0 && shortList(keys.map((key) => keyRow(key, { revoke: () => revoke(key) })));
  });
  async function issue() {
    const fields = field("Which gateway", input("label", { required: true, maxlength: 200 }));
    const issued = await ask("Key for a gateway", {
      fields,
      action: "Issue",
      submit: (values) => api.post("/ingest-keys", values),
    });
    if (issued) await showKey(`Key for ${issued.label}`, "Gateway key", issued.key);
    await list.reload();
  }
  return actionsCard(
    "Gateways",
    button("Key for a gateway", issue, { look: "quiet" }),
    h(
      "p.hint",
      "A LoRaWAN network or another gateway sends many devices’ readings with one key, which can read nothing.",
    ),
    list,
  );
}
