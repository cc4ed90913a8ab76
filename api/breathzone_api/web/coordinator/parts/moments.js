// Times as staff read and type them: on the wearer's clocks, with the zone named where it is not the browser's.

import { field, input } from "../../kit/forms.js";
import { BROWSER_ZONE, clock, dateOf, dayAndClock, iso, localTime, momentOf } from "../../kit/times.js";

export const zoneInWords = (zone) =>
  zone.includes("/") ? `${zone.split("/").at(-1).replaceAll("_", " ")} time` : zone;
const zoneNote = (zone) => (zone === BROWSER_ZONE ? "" : ` (${zoneInWords(zone)})`);

export const momentInWords = (moment, zone = BROWSER_ZONE) => dayAndClock(moment, zone) + zoneNote(zone);

/** Either end may be null, for all earlier or all later time. */
export function stretchInWords(start, end, zone = BROWSER_ZONE) {
  if (!start) return end ? `until ${momentInWords(end, zone)}` : "at all times";
  if (!end) return `from ${momentInWords(start, zone)}`;
  const until = dateOf(start, zone) === dateOf(end, zone) ? clock(end, zone) : dayAndClock(end, zone);
  return `from ${dayAndClock(start, zone)} to ${until}${zoneNote(zone)}`;
}

export const momentField = (label, name, { moment, zone, hint, required = true } = {}) =>
  field(
    label,
    input(name, {
      type: "datetime-local",
      required,
      min: "2000-01-01T00:00",
      max: "2099-12-31T23:59",
      value: moment && localTime(moment, zone),
    }),
    hint,
  );

/** What a `momentField` holds, as the API takes it. Empty is null. */
export const typedMoment = (local, zone) => (local ? iso(momentOf(local, zone)) : null);

export const isPast = (moment) => Date.parse(moment) <= Date.now();
