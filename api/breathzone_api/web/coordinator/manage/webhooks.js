// Send alerts to another system, and see whether they arrived.

import { h, toast } from "../../kit/dom.js";
import { ask, button, checkbox, copyable, field, input, select, tell } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { badge, card, empty } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { allGroups, pagedList } from "../parts/lists.js";
import { momentInWords } from "../parts/moments.js";
import { actionsCard, actionsHeader, backLink, facts, recordPage } from "../parts/pages.js";
import { tickList } from "../parts/pickers.js";
import { confirmPlan } from "../parts/previews.js";
import { ALERT_KINDS, listed, spelledOut } from "../parts/words.js";

// A test is answered within a moment, unless the receiver is slow.
const TEST_CHECKS_MS = [1000, 3000, 12_000];
const OUTCOMES = { delivered: ["good", "Delivered"], pending: ["unknown", "Waiting"], failed: ["bad", "Failed"] };

const nameOf = ({ label, url }) => label ?? new URL(url).host;
const stateOf = ({ enabled }) => (enabled ? badge("good", "On") : badge("caution", "Off"));
const kindsInWords = ({ kinds }) => listed(kinds.map((kind) => ALERT_KINDS[kind]));

export function webhooksScreen(session) {
  const { api } = session;
  const list = pagedList(session, {
    load: (query) => api.get("/webhooks", query),
    columns: ["Webhook", "State", "Sends"],
    rowOf: (webhook) => [
      [h("a", { href: addressOf("webhooks", webhook.id) }, nameOf(webhook)), h("small", webhook.url)],
      h("div.badges", stateOf(webhook)),
      kindsInWords(webhook),
    ],
    whenEmpty: () =>
      empty("No webhooks yet", "A webhook sends each alert to a system of yours, such as a control room’s."),
  });
  async function create() {
    const fields = fieldsOf({ kinds: Object.keys(ALERT_KINDS) }, await allGroups(api));
    const webhook = await ask("New webhook", {
      fields,
      action: "Create",
      submit: (values) => api.post("/webhooks", emptyAsNull(values)),
    });
    if (!webhook) return;
    await showSecret(webhook);
    location.assign(addressOf("webhooks", webhook.id));
  }
  return [
    backLink("manage", "Manage"),
    actionsHeader("Webhooks", button([icon("add"), "New webhook"], create, { look: "primary" })),
    h("section.card", list),
  ];
}

export function webhookScreen(session, webhookId) {
  const { api } = session;
  const path = `/webhooks/${webhookId}`;

  async function contentOf(webhook, reload) {
    const groups = await allGroups(api);
    const deliveries = deliveryList(session, path);
    const edit = () =>
      ask("Edit webhook", {
        fields: [
          fieldsOf(webhook, groups),
          checkbox("enabled", "On", { checked: webhook.enabled, hint: "Alerts from while it is off are never sent." }),
        ],
        action: "Save",
        submit: (_, changes) => api.patch(path, emptyAsNull(changes)),
      });
    async function test() {
      await api.post(`${path}/ping`);
      toast("A test is on its way.");
      await deliveries.reload();
      for (const waitMs of TEST_CHECKS_MS) setTimeout(() => deliveries.isConnected && deliveries.reload(), waitMs);
    }
    const about = facts(
      ["State", stateOf(webhook)],
      ["Address", webhook.url],
      ["Sends", kindsInWords(webhook)],
      ["About", groups.find(({ id }) => id === webhook.group_id)?.name ?? "Everyone"],
    );
    return {
      actions: [
        button("Delete", remove),
        button("Edit", () => edit().then(reload)),
        button("Send a test", test, { look: "primary" }),
      ],
      content: [
        actionsCard("Set-up", button("New secret", rotate, { look: "quiet" }), about),
        card("The last 7 days", deliveries),
      ],
    };
  }

  async function rotate() {
    const content = h(
      "p",
      "For 24 hours, messages are signed with the old secret as well. Give the receiver the new one by then.",
    );
    const carryOut = () => api.post(`${path}/rotate`);
    const rotated = await confirmPlan("Make a new secret?", { content, action: "Make it", look: "primary", carryOut });
    if (rotated) await showSecret(rotated);
  }

  async function remove() {
    const content = h("p", "It is sent no more alerts, and its list of deliveries goes.");
    const carryOut = () => api.delete(path);
    if (await confirmPlan("Delete this webhook?", { content, action: "Delete", carryOut }))
      location.replace(addressOf("webhooks"));
  }

  const load = () => api.get(path).then((webhook) => ({ ...webhook, name: nameOf(webhook) }));
  return recordPage({ noun: "Webhook", back: backLink("webhooks", "Webhooks"), load, contentOf });
}

const fieldsOf = ({ url, label, kinds, group_id: groupId }, groups) => [
  field("Address", input("url", { type: "url", required: true, maxlength: 2000, placeholder: "https://", value: url })),
  field("Name", input("label", { maxlength: 200, value: label })),
  tickList("kinds", "Alerts to send", Object.entries(ALERT_KINDS), kinds),
  groups.length > 0 &&
    field("About", select("group_id", [["", "Everyone"], ...groups.map(({ id, name }) => [id, name])], groupId)),
];

const emptyAsNull = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value === "" ? null : value]));

const showSecret = ({ secret }) =>
  tell(
    "The webhook’s secret",
    copyable("Secret", secret, "It is shown this once. The receiver checks each message’s signature with it."),
  );

const deliveryList = (session, path) =>
  pagedList(session, {
    load: (query) => session.api.get(`${path}/deliveries`, query),
    columns: ["Message", "Outcome", "Made", "Answer"],
    rowOf: ({ event, status, created_at: made, response_status: answer, error, attempts, due_at: due }) => [
      event === "ping" ? "Test" : spelledOut(event),
      h("div.badges", badge(...OUTCOMES[status])),
      momentInWords(made),
      [
        answer ? `HTTP ${answer}` : error ? spelledOut(error) : "–",
        attempts > 1 && h("small", `${attempts} attempts`),
        status === "pending" && attempts > 0 && due && h("small", `Next: ${momentInWords(due)}`),
      ],
    ],
    whenEmpty: () => h("p.hint", "Nothing has been sent."),
  });
