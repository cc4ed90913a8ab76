// Who had a device when: a bar to see it at a glance, and a list to correct it.

import { h } from "../../kit/dom.js";
import { button } from "../../kit/forms.js";
import { badge, card } from "../../kit/parts.js";
import { dateInWords, dateOf, DAY, duration, MINUTE } from "../../kit/times.js";
import { rowAction, shortList } from "../parts/lists.js";
import { momentInWords, stretchInWords } from "../parts/moments.js";
import { personLink } from "../parts/pages.js";
import { capitalised } from "../parts/words.js";
import { askToCancel, askToChangeWearer, askToMoveStart } from "./handovers.js";
import { endOf, startOf } from "./wearings.js";

const FIRST_SHOWN = 20;
const COLOURS = 4;
// How much of the bar an open start or end takes.
const OPEN_SHARE = 0.15;

export function timelineCard(session, device, stretches, zone, reload) {
  const now = Date.now();
  // Staff who are limited to groups are not told of others' time with it.
  const unworn = session.me.group_ids ? "Nobody in your groups" : "Nobody";
  if (!stretches.some((stretch) => stretch.user_id)) {
    return card(
      "Who had it",
      h("p.hint", "No wearer is on record. Until it is handed over, its readings are in nobody’s record."),
    );
  }

  function rowOf(stretch) {
    const { user_id: userId, user_name: name, start, end } = stretch;
    const before = stretches[stretches.indexOf(stretch) - 1];
    const subject = `${name ?? unworn}${start ? `, ${momentInWords(start, zone)}` : ""}`;
    const action = (label, ask) => rowAction(label, subject, async () => (await ask()) && reload());
    const isPending = startOf(stretch) > now;
    return {
      title: userId ? personLink(userId, name) : unworn,
      marks: isPending ? badge("unknown", "Pending") : userId && endOf(stretch) > now && badge("good", "Has it now"),
      facts: [
        capitalised(stretchInWords(start, end, zone)),
        start && end && duration((endOf(stretch) - startOf(stretch)) / MINUTE),
      ],
      actions: session.may("field_worker") && [
        (start || userId) && action("Move start", () => askToMoveStart(session, device, stretch, before, zone)),
        isPending
          ? action("Cancel", () => askToCancel(session, device, stretch, before, zone))
          : action("Change person", () => askToChangeWearer(session, device, stretch, zone)),
      ],
    };
  }

  const body = h("div.stack");
  function draw(shown) {
    const recent = stretches.slice(-shown);
    const more = shown < stretches.length && button("Show earlier", () => draw(5 * shown));
    body.replaceChildren(
      ...[barOf(recent, now, zone), shortList(recent.toReversed().map(rowOf)), more].filter(Boolean),
    );
  }
  draw(FIRST_SHOWN);
  return card("Who had it", body);
}

/** The list says the same in words. */
function barOf(stretches, now, zone) {
  const moments = [now, ...stretches.flatMap((stretch) => [startOf(stretch), endOf(stretch)])].filter(Number.isFinite);
  const margin = Math.max(Math.max(...moments) - Math.min(...moments), DAY / 4) * OPEN_SHARE;
  const [first, last] = [Math.min(...moments) - margin, Math.max(...moments) + margin];
  const place = (moment) => (100 * (Math.min(Math.max(moment, first), last) - first)) / (last - first);
  const people = [...new Set(stretches.map((stretch) => stretch.user_id).filter(Boolean))];
  const segment = (stretch) =>
    h(
      `span.worn.colour-${people.indexOf(stretch.user_id) % COLOURS}${stretch.pending ? ".pending" : ""}`,
      {
        title: `${stretch.user_name}, ${stretchInWords(stretch.start, stretch.end, zone)}`,
        style: { left: `${place(startOf(stretch))}%`, width: `${place(endOf(stretch)) - place(startOf(stretch))}%` },
      },
      stretch.user_name,
    );
  const day = (moment) => dateInWords(dateOf(moment, zone));
  return h(
    "div.timeline",
    { "aria-hidden": "true" },
    h(
      "div.track",
      stretches.filter((stretch) => stretch.user_id).map(segment),
      h("span.now", { style: { left: `${place(now)}%` } }, h("small", "Now")),
    ),
    h("div.row", h("small", day(first)), h("small", day(last))),
  );
}
