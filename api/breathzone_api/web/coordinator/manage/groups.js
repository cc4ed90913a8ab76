// Crews, similar exposure groups and the arms of a study.

import { h, toast } from "../../kit/dom.js";
import { ask, button, checkbox, field, input } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { count } from "../../kit/levels.js";
import { badge, empty } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { pagedList, rowAction, searchFilter } from "../parts/lists.js";
import { actionsHeader, backLink, facts, personLink, recordPage } from "../parts/pages.js";
import { personPicker } from "../parts/pickers.js";
import { confirmPlan } from "../parts/previews.js";
import { managesAll } from "../parts/words.js";

const BLINDED = "Members see only whether their sensor works: no levels, and no alerts about them.";

export function groupsScreen(session) {
  const { api } = session;
  const list = pagedList(session, {
    load: (query) => api.get("/groups", query),
    columns: ["Group", "Members", "Members see"],
    rowOf: ({ id, name, members, blinded }) => [
      h("a", { href: addressOf("groups", id) }, name),
      members.toLocaleString(),
      blinded ? badge("unknown", "No levels: blinded") : "Their levels",
    ],
    whenEmpty: () =>
      empty(
        "No groups yet",
        "A group is a crew, a set of similar jobs or an arm of a study. Statistics, rosters and staff’s access go by it.",
      ),
  });
  async function create() {
    const submit = (values) => api.post("/groups", values);
    const group = await ask("New group", { fields: fieldsOf({}), action: "Create", submit });
    if (group) location.assign(addressOf("groups", group.id));
  }
  return [
    backLink("manage", "Manage"),
    actionsHeader("Groups", managesAll(session) && button([icon("add"), "New group"], create, { look: "primary" })),
    h("section.card", list),
  ];
}

const fieldsOf = ({ name, blinded }) => [
  field("Name", input("name", { required: true, maxlength: 200, value: name })),
  checkbox("blinded", "Blinded", { checked: blinded, hint: BLINDED }),
];

export function groupScreen(session, groupId) {
  const { api } = session;
  const path = `/groups/${groupId}`;

  function contentOf(group, reload) {
    const edit = () =>
      ask("Edit group", { fields: fieldsOf(group), action: "Save", submit: (_, changes) => api.patch(path, changes) });
    const add = () =>
      ask(`Add to ${group.name}`, {
        fields: personPicker(api, "Person", { hint: "To add many, load a spreadsheet of people with a group column." }),
        action: "Add",
        submit: (values) => api.put(`${path}/members/${values.user_id}`),
      });
    const actions = [
      managesAll(session) && [
        button("Delete", () => askToDelete(api, group)),
        button("Edit", () => edit().then(reload)),
      ],
      session.may("field_worker") &&
        button([icon("add"), "Add a person"], () => add().then(reload), { look: "primary" }),
    ];
    const summary = h(
      "div.summary",
      facts(["Members", group.members.toLocaleString()], ["Blinded", group.blinded && BLINDED]),
      h("a.beside", { href: addressOf("people", null, { group_id: groupId }) }, icon("people"), "Their air now"),
    );
    return { actions, content: [summary, membersCard(session, group, reload)] };
  }

  return recordPage({ noun: "Group", back: backLink("groups", "Groups"), load: () => api.get(path), contentOf });
}

function membersCard(session, group, reload) {
  const { api } = session;
  async function remove(user) {
    const membership = `/groups/${group.id}/members/${user.id}`;
    // Neither can be undone: they may have seen their levels by then, or be out of this key's reach.
    const warning = group.blinded
      ? "They may then see their levels."
      : session.me.group_ids && "You may then no longer see them.";
    const carryOut = () => api.delete(membership);
    if (warning) {
      await confirmPlan(`Remove ${user.name}?`, { content: h("p", warning), action: "Remove", carryOut });
    } else {
      await carryOut();
      toast(
        `${user.name} has left the group.`,
        button("Undo", () =>
          api
            .put(membership)
            .then(reload)
            .then(() => toast("")),
        ),
      );
    }
    await reload();
  }
  const mayRemove = session.may("manager");
  const list = pagedList(session, {
    load: (query) => api.get("/users", { ...query, group_id: group.id }),
    filters: ["search"],
    columns: ["Person", "ID", ...(mayRemove ? ["Actions"] : [])],
    rowOf: (user) => [
      personLink(user.id, user.name),
      user.external_id ?? "–",
      ...(mayRemove
        ? [
            h(
              "div.actions",
              rowAction("Remove", user.name, () => remove(user)),
            ),
          ]
        : []),
    ],
    whenEmpty: () => empty("No members yet", "Add people here, when you enrol them, or from a spreadsheet."),
  });
  return h("section.card", h("div.filters", searchFilter(session, list, "Find a member")), list);
}

async function askToDelete(api, { id, name, members, blinded }) {
  const deleted = await confirmPlan(`Delete ${name}?`, {
    content: [
      h(
        "p",
        `It has ${count(members, "member")}. They stay enrolled, with all their readings. Staff who are limited to this group no longer see them.`,
      ),
      blinded && h("p", "The group is blinded, so its members may then see their levels."),
    ],
    action: "Delete",
    carryOut: () => api.delete(`/groups/${id}`),
  });
  if (deleted) location.replace(addressOf("groups"));
}
