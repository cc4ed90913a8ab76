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

export const iso = (moment) => new Date(moment).toISOString();
export const clock = (moment, zone) => format(moment, zone, { timeStyle: "short" });
export const hourOf = (moment, zone) => Number(format(moment, zone, { hour: "numeric", hourCycle: "h23" }, "en"));
export const dateOf = (moment, zone) => format(moment, zone, { dateStyle: "short" }, "sv");
export const dateInWords = (date, options = { weekday: "short", day: "numeric", month: "short" }) =>
  format(date, "UTC", options);
export const dayAndClock = (moment, zone) => `${dateInWords(dateOf(moment, zone))}, ${clock(moment, zone)}`;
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

export function duration(minutes) {
  const whole = Math.floor(minutes);
  if (whole < 60) return `${whole} min`;
  if (whole >= 48 * 60) return `${Math.floor(whole / (24 * 60))} days`;
  return `${Math.floor(whole / 60)} h` + (whole % 60 && whole < 10 * 60 ? ` ${whole % 60} min` : "");
}

export const ago = (minutes) => (minutes < 1 ? "just now" : `${duration(minutes)} ago`);
export const since = (time) => ago((Date.now() - Date.parse(time)) / MINUTE);
