// One wearer: what their phone shows, and what only staff can do.

import { h, toast } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { icon } from "../../kit/icons.js";
import { exact, UNIT } from "../../kit/levels.js";
import { badge, card, loaded } from "../../kit/parts.js";
import { addressOf, lastAddressOf } from "../../kit/place.js";
import { shiftsOf } from "../../study/shifts/list.js";
import { ACTIVITIES } from "../../wearer/diary/labels.js";
import { pastOf } from "../../wearer/history.js";
import { live } from "../../wearer/now.js";
import { askToErase } from "../../wearer/settings.js";
import { askToGiveDevice } from "../devices/handovers.js";
import { askToRegister } from "../devices/register.js";
import { exportForm } from "../parts/exports.js";
import { limitsInWords } from "../parts/limits.js";
import { allGroups, shortList } from "../parts/lists.js";
import { isPast, momentInWords, stretchInWords } from "../parts/moments.js";
import { actionsCard, backLink, deviceLink, facts, recordPage, tabbed } from "../parts/pages.js";
import { retrainingCard } from "../parts/retraining.js";
import { capitalised } from "../parts/words.js";
import { askToEdit } from "./edit.js";
import { askToPair, phonesCard } from "./phones.js";

export function personScreen(staff, userId) {
  const session = { ...staff, userId };
  const { api, place } = session;
  // A link to a day names no tab.
  if (place.query.date && !place.query.tab) place.set({ tab: "history" });

  async function contentOf(user, reload) {
    const [groups, wearings] = await Promise.all([allGroups(api), api.all(`/users/${userId}/assignments`)]);
    const thenReload = (work) => async () => (await work()) && reload();
    const actions = session.may("field_worker") && [
      button(
        "Edit",
        thenReload(() => askToEdit(session, user, groups)),
      ),
      button(
        "Give a device",
        thenReload(() => askToGiveDevice(session, user)),
      ),
      button(
        "Pair a phone",
        thenReload(() => askToPair(session, user)),
        { look: "primary" },
      ),
    ];
    const register = session.may("field_worker") && thenReload(() => askToRegister(session, user));
    const sections = tabbed(session, {
      Now: nowOf,
      History: (tab) => loaded(async () => pastOf(tab, await api.get(`/users/${userId}/summary`))),
      Shifts: (tab) => shiftsOf(tab, user),
      Details: (tab) => detailsOf(tab, user, devicesCard(user, wearings, register)),
    });
    return { actions, content: [overviewOf(user, groups, wearings), sections] };
  }

  return recordPage({
    noun: "Person",
    back: backLink("people", "People"),
    load: () => api.get(`/users/${userId}`),
    contentOf,
  });
}

const isWornNow = ({ start, end }) => (!start || isPast(start)) && !(end && isPast(end));
const separated = (parts) => parts.length > 0 && parts.map((part, place) => [place > 0 && ", ", part]);

function overviewOf(user, groups, wearings) {
  const devices = wearings.filter(isWornNow).map((worn) => deviceLink(worn.device_id, worn.device_name));
  const groupLink = ({ id, name }) => h("a", { href: addressOf("groups", id) }, name);
  return h(
    "div.summary",
    facts(
      ["ID", user.external_id],
      ["Device", separated(devices) || "None"],
      ["Groups", separated(groups.filter(({ id }) => user.group_ids.includes(id)).map(groupLink))],
      ["Time zone", user.timezone.replaceAll("_", " ")],
    ),
    h("a.beside", { href: addressOf("person-report", user.id) }, icon("report"), "Report"),
  );
}

function nowOf(session) {
  const { age, panel } = live(session);
  return [age, panel];
}

function detailsOf(session, user, devices) {
  const { api, userId } = session;
  const erase = () =>
    askToErase(session, `Erase ${user.name}?`, () => {
      location.replace(lastAddressOf("people"));
      toast("Their keys have ended, and their data is being erased.");
    });
  return h(
    "div.columns",
    h("div.stack", recordCard(user), devices, phonesCard(session)),
    session.may("manager") &&
      h(
        "div.stack",
        card("Export their data", exportForm(api, `/users/${userId}/export`, user.timezone)),
        retrainingCard(session, userId),
        card("Withdrawal", h("div.actions", button("Erase this person", erase, { look: "danger" }))),
      ),
  );
}

const recordCard = (user) =>
  actionsCard(
    "Record",
    h("a.beside", { href: addressOf("audit", null, { user_id: user.id }) }, "Changes"),
    facts(
      ["Limits", user.limits ? limitsInWords(user.limits) : "The same as everyone’s"],
      ["Limits that they added", limitsInWords(user.own_limits)],
      ["Alert level", `${exact(user.alert_pm25)} ${UNIT}`],
      ["Alert level that they chose", user.own_alert_pm25 && `${exact(user.own_alert_pm25)} ${UNIT}`],
      ["Usual activity", Object.fromEntries(ACTIVITIES)[user.activity]],
      ["Enrolled", momentInWords(user.created_at, user.timezone)],
      ...Object.entries(user.attributes).map(([name, value]) => [name, `${value}`]),
    ),
  );

function devicesCard(user, wearings, register) {
  const rowOf = (worn) => ({
    title: deviceLink(worn.device_id, worn.device_name),
    marks: (worn.pending && badge("unknown", "Pending")) || (isWornNow(worn) && badge("good", "Has it now")),
    facts: [capitalised(stretchInWords(worn.start, worn.end, user.timezone))],
  });
  const newestFirst = wearings.toSorted((one, other) => (other.start ?? "").localeCompare(one.start ?? ""));
  return actionsCard(
    "Devices",
    register && button("Register a new one", register, { look: "quiet" }),
    wearings.length ? shortList(newestFirst.map(rowOf)) : h("p.hint", "They have had no device."),
  );
}
