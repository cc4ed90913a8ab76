// A blinded wearer's home screen: whether the sensor works, and nothing about the air.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { card, keepFresh, loaded } from "../kit/parts.js";
import { ago, minutesBetween, recentTime, serviceTime } from "../kit/times.js";
import { pushInvitation } from "./push.js";
import { whySilent } from "./silence.js";
import { namedHeader, userOf } from "./user.js";

const REFRESH_MS = 30_000;
const WHY_HIDDEN =
  "Your study hides the levels for now, since seeing them could change what you do. Your readings are still recorded.";

export function sensorScreen(session) {
  const { api, userId, signal } = session;
  const state = loaded(async () => {
    const [sensor, { timezone }] = await Promise.all([api.get(`/users/${userId}/sensor`), userOf(session)]);
    const { symbol, title, advice } = stateOf(sensor);
    const last = sensor.measured_at;
    const age = last && ago(minutesBetween(last, serviceTime()));
    return h(
      `section.hero.${symbol === "within" ? "working" : "unknown"}`,
      h("h2", icon(symbol), title),
      advice && h("p", advice),
      last && h("p", `Last reading: ${recentTime(last, timezone)} (${age}).`),
      sensor.period && h("p", `Wear it until ${recentTime(sensor.period.end, timezone)}.`),
    );
  });
  keepFresh(state.reload, REFRESH_MS, signal);
  const diary = h("p", h("a", { href: "#/diary" }, "Keep your diary"), " to say what you were doing.");
  return [
    namedHeader("Your sensor", session),
    pushInvitation(session),
    h("div.columns.uneven", state, card("Why no levels are shown", h("p", WHY_HIDDEN), diary)),
  ];
}

function stateOf(sensor) {
  if (!sensor.measured_at || sensor.stale || !sensor.device_ids.length) {
    const silence = whySilent(sensor, Boolean(sensor.measured_at), true);
    return { ...silence, symbol: silence.isExpected ? "clock" : "unknown" };
  }
  if (sensor.faults.length)
    return { symbol: "warning", title: "The sensor may have a fault", advice: "Tell your coordinator." };
  return { symbol: "within", title: "The sensor is working" };
}
