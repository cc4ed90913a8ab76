// Whose days a screen is about. The address has them as `group_id`, `from` and `to`.

import { h, refill } from "../kit/dom.js";
import { field, input, select } from "../kit/forms.js";
import { icon } from "../kit/icons.js";
import { empty, loaded } from "../kit/parts.js";
import { addressOf } from "../kit/place.js";
import { addDays, DAY, dateOf, isDate, rangeOf, today } from "../kit/times.js";
import { allGroups } from "../coordinator/parts/lists.js";

const MOST_DAYS = 1100;
const FEWEST_DAYS = 7;
// With no reading for this long, the work is taken to be over.
const QUIET_DAYS = 14;

export const daysFrom = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY + 1;

/**
 * The controls, and what `contentOf(selection)` makes of them. With no dates in the address, the selection is the whole
 * record, or its last `recentDays` while readings still come. `moreControls(outline)` may add fields, whose values go
 * into the address by their names.
 */
export function withSelection(session, { recentDays = MOST_DAYS, moreControls, contentOf }) {
  const { api, place } = session;
  return loaded(async () => {
    const groups = await allGroups(api);
    const groupOf = () => groups.find(({ id }) => id === place.query.group_id);
    const loadOutline = () => api.get("/outline", { group_id: groupOf()?.id });
    let outline = loadOutline();
    if (!(await outline).people && !groupOf()) return h("section.card", nobodyYet(session));

    const [from, to] = ["from", "to"].map((name) => input(name, { type: "date", min: "2000-01-01" }));
    const choices = [["", "Everyone"], ...groups.map(({ id, name }) => [id, name])];
    const more = h("div.more");
    const content = loaded(async () => {
      const known = await outline.catch(() => (outline = loadOutline()));
      const [first, last] = chosenDates(place.query, known, recentDays);
      for (const [box, date] of [
        [from, first],
        [to, last],
      ])
        if (box !== document.activeElement) box.value = date;
      if (!more.firstChild) refill(more, moreControls?.(known));
      if (first > last) return refusal("Choose the dates", "The first must be no later than the last, or than today.");
      if (daysFrom(first, last) > MOST_DAYS) return refusal("That is too long", "Choose up to three years.");
      if (!known.people) return refusal("This group has no members", "Add some under Manage › Groups.");
      const group = groupOf();
      const query = { group_id: group?.id, ...rangeOf(first, last, known.timezone) };
      return contentOf({ group, first, last, query, outline: known });
    });

    function onchange({ target }) {
      // A year that is still being typed is no date yet.
      if (!target.checkValidity()) return;
      place.set({ [target.name]: target.value, cursor: null });
      if (target.name === "group_id") {
        outline = loadOutline();
        refill(more);
      }
      content.loadAnew();
    }

    const group = groups.length > 0 && field("People", select("group_id", choices, groupOf()?.id));
    return [h("div.selection.no-print", { onchange }, group, field("From", from), field("To", to), more), content];
  });
}

function chosenDates({ from, to }, outline, recentDays) {
  const now = today(outline.timezone);
  const [firstRead, lastRead] = [outline.first_reading_at, outline.last_reading_at].map((moment) =>
    moment ? dateOf(moment, outline.timezone) : now,
  );
  const isOver = daysFrom(lastRead, now) > QUIET_DAYS;
  const usualLast = isOver && !(from > lastRead) ? lastRead : now;
  const last = isDate(to) ? earliest(to, now) : usualLast;
  const furthest = addDays(last, 1 - (isOver ? MOST_DAYS : recentDays));
  const usualFirst = earliest(firstRead > furthest ? firstRead : furthest, addDays(last, isOver ? 0 : 1 - FEWEST_DAYS));
  return [isDate(from) ? from : usualFirst, last];
}

const earliest = (one, other) => (one < other ? one : other);
const refusal = (title, text) => h("section.card", empty(title, text));

const nobodyYet = ({ may }) =>
  empty(
    "Nobody is enrolled yet",
    "Once people wear a sensor, this shows what was measured.",
    may("field_worker") && h("a.beside", { href: addressOf("people") }, "Enrol people", icon("later")),
  );

/** A link to another screen, for the selection as it stands when the link is followed. */
export function linkWithSelection({ place }, screen, symbol, label) {
  function point() {
    const { group_id: groupId, from, to, by, limit } = place.query;
    link.href = addressOf(screen, null, { group_id: groupId, from, to, by, limit });
  }
  const link = h("a.beside", { onclick: point, onfocus: point, onpointerenter: point }, icon(symbol), label);
  point();
  return link;
}
