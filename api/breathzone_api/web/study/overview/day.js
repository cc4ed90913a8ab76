// One person's day, where a part of it can be excluded.

import { shortList } from "../../coordinator/parts/lists.js";
import { zoneInWords } from "../../coordinator/parts/moments.js";
import { backLink, recordPage } from "../../coordinator/parts/pages.js";
import { dayStepper } from "../../coordinator/parts/stretches.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { card, loaded } from "../../kit/parts.js";
import { addressOf } from "../../kit/place.js";
import { addDays, iso, rangeOf, startOfDay, timesInWords, today } from "../../kit/times.js";
import { periodLink } from "../shifts/list.js";
import { exclusionButton, stretchOf } from "../stretch.js";
import { verdictBadge } from "../verdicts.js";

export const dayScreen = (session, userId) =>
  recordPage({
    noun: "Person",
    back: backLink("overview", "Overview"),
    load: () => session.api.get(`/users/${userId}`),
    contentOf: (user) => dayOf(session, user),
  });

function dayOf(session, user) {
  const { api } = session;
  const zone = user.timezone;
  const { day, stepper } = dayStepper(session, zone, today(zone), () => content.loadAnew());
  const range = () => rangeOf(day(), day(), zone);
  const content = loaded(async () => {
    const [date, midnight] = [day(), iso(startOfDay(addDays(day(), 1), zone))];
    const [figures, periods] = await Promise.all([
      api.get(`/users/${user.id}/exposure/period`, range()),
      api.all(`/users/${user.id}/periods`, { ...range(), end: midnight }),
    ]);
    const rowOf = (period) => ({
      title: periodLink(period, period.label ?? "Period"),
      marks: verdictBadge(period),
      facts: [timesInWords(period.start, period.end, zone)],
    });
    const href = addressOf("people", user.id, { tab: "history", view: "day", date });
    const history = h("a.onward", { href }, icon("history"), "Their diary, peaks and alerts");
    return [
      h("section.card", await stretchOf(session, user, figures, content.reload, midnight), history),
      periods.length > 0 && card("Shifts and periods", shortList(periods.map(rowOf))),
    ];
  });
  return {
    actions: exclusionButton(session, user, range, content.reload),
    content: [h("div.entry", stepper, h("p.hint", `In ${zoneInWords(zone)}`)), content],
  };
}
