// Moments are Unix milliseconds, and dates are "YYYY-MM-DD". Clock times follow the wearer's zone, not the browser's.

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const BROWSER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const formats = new Map();

function format(moment, timeZone, options, locale) {
  const key = JSON.stringify([timeZone, options, locale]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { timeZone, ...options }));
  return formats.get(key).format(new Date(moment));
}

let clockError = 0;

/** The time by the service's clock, since a phone's may be wrong. */
export const serviceTime = () => Date.now() - clockError;

export function setServiceTime(moment) {
  const error = Date.now() - moment;
  clockError = Math.abs(error) > MINUTE ? error : 0;
}

export const iso = (moment) => new Date(moment).toISOString();
/** "YYYY-MM-DDTHH:MM" on that zone's clocks, as a `datetime-local` field has it. */
export const localTime = (moment, zone) =>
  format(moment, zone, { dateStyle: "short", timeStyle: "short" }, "sv").replace(" ", "T");
const offsetAt = (moment, zone) => Date.parse(`${localTime(moment, zone)}Z`) - Math.floor(moment / MINUTE) * MINUTE;

/** The moments at which a zone's clocks show `local`: two when they go back, and none when they skip it. */
function momentsOf(local, zone) {
  const asUtc = Date.parse(`${local}Z`);
  const candidates = new Set([-DAY, DAY].map((away) => asUtc - offsetAt(asUtc + away, zone)));
  return [...candidates].filter((moment) => localTime(moment, zone) === local.slice(0, 16));
}

/** The reverse of `localTime`. A repeated time is taken the first time round, and a skipped one as if it were not. */
export const momentOf = (local, zone) =>
  momentsOf(local, zone)[0] ?? Date.parse(`${local}Z`) - offsetAt(Date.parse(`${local}Z`) - DAY, zone);

/** A time that comes twice, as the clocks go back, is told apart by its zone's name. */
export function clock(moment, zone) {
  const isRepeated = momentsOf(localTime(moment, zone), zone).length > 1;
  const named = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  return format(moment, zone, isRepeated ? named : { timeStyle: "short" });
}

export const hourOf = (moment, zone) => Number(format(moment, zone, { hour: "numeric", hourCycle: "h23" }, "en"));
export const dateOf = (moment, zone) => format(moment, zone, { dateStyle: "short" }, "sv");
/** Without `options`, the year is given unless it is this one. */
export function dateInWords(date, options) {
  const year = date.startsWith(new Date().getFullYear()) ? undefined : "numeric";
  return format(date, "UTC", options ?? { weekday: "short", day: "numeric", month: "short", year });
}

export const dayAndClock = (moment, zone) => `${dateInWords(dateOf(moment, zone))}, ${clock(moment, zone)}`;
export const today = (zone) => dateOf(serviceTime(), zone);
export const isDate = (text) => /^2\d{3}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

/** Always with the year. */
export function datesInWords(first, last) {
  const options = { timeZone: "UTC", day: "numeric", month: "short", year: "numeric" };
  return new Intl.DateTimeFormat(undefined, options).formatRange(new Date(first), new Date(last));
}

/** "18:40" for today, "yesterday, 18:40", and otherwise with its date. */
export function recentTime(moment, zone) {
  const date = dateOf(moment, zone);
  if (date === today(zone)) return clock(moment, zone);
  return date === addDays(today(zone), -1) ? `yesterday, ${clock(moment, zone)}` : dayAndClock(moment, zone);
}

/** The end has its own date only if that differs. */
export function timesInWords(start, end, zone) {
  const endInWords = dateOf(start, zone) === dateOf(end, zone) ? clock : dayAndClock;
  return `${dayAndClock(start, zone)} to ${endInWords(end, zone)}`;
}

export const minutesBetween = (start, end) => (new Date(end) - new Date(start)) / MINUTE;
export const addDays = (date, days) => iso(Date.parse(date) + days * DAY).slice(0, 10);

export function firstOfMonth(date, monthsOn = 0) {
  const [year, month] = date.split("-").map(Number);
  return iso(Date.UTC(year, month - 1 + monthsOn)).slice(0, 10);
}

/** Searched for, since some zones skip midnight when their clocks change. */
export function startOfDay(date, zone) {
  let moment = Date.parse(date) - 14 * HOUR;
  while (dateOf(moment, zone) < date) moment += 15 * MINUTE;
  return moment;
}

/** The `start` and `end` to ask the API for, from the date `first` to the date `last` or to now. */
export function rangeOf(first, last, zone) {
  const [start, end] = [startOfDay(first, zone), startOfDay(addDays(last, 1), zone)];
  return { start: iso(start), end: iso(Math.min(end, Math.max(serviceTime(), start + MINUTE))) };
}

export function duration(minutes) {
  const whole = Math.floor(minutes);
  if (whole < 60) return `${whole} min`;
  if (whole >= 48 * 60) return `${Math.floor(whole / (24 * 60))} days`;
  return `${Math.floor(whole / 60)} h` + (whole % 60 && whole < 10 * 60 ? ` ${whole % 60} min` : "");
}

export const ago = (minutes) => (minutes < 1 ? "just now" : `${duration(minutes)} ago`);
export const since = (time) => ago((Date.now() - Date.parse(time)) / MINUTE);
