// The diary's part of the home screen: one question, and what the last week has shown.

import { h, refill } from "../../kit/dom.js";
import { card } from "../../kit/parts.js";
import { activitiesIn, findingOf } from "../shares.js";
import { userOf } from "../user.js";
import { diary } from "./entries.js";
import { lastWeek, questions } from "./questions.js";

export function diaryDigest(session) {
  const week = h("div.stack");
  async function load() {
    const items = await activitiesIn(session, lastWeek((await userOf(session)).timezone));
    const finding = findingOf(items, { whose: "your" });
    refill(week, finding && card("Your last 7 days", finding, h("a", { href: "#/diary" }, "See where it came from")));
  }
  diary.addEventListener("sent", () => load().catch(console.warn), { signal: session.signal });
  load().catch(console.warn);
  return h("div.columns", questions(session, 1), week);
}
