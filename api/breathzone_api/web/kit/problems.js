// Failures in plain words. The API's messages are written for programmers, so none is shown as it is.

import { BROWSER_ZONE, dayAndClock } from "./times.js";

const FIELD_NAMES = {
  alert_pm25: "alert level",
  device_id: "device",
  expires_at: "expiry",
  external_id: "ID",
  group_id: "group",
  group_ids: "groups",
  items: "rows",
  key_expires_at: "expiry",
  own_alert_pm25: "own alert level",
  own_limits: "own limits",
  pm25: "level",
  timezone: "time zone",
  user_id: "person",
  valid_coverage: "coverage needed",
};
// What Pydantic says, and what to say after the field's name.
const REWORDINGS = [
  [/^Field required|^String should have at least 1 /, "must be filled in"],
  [/should have at least 1 item/, "needs at least one entry"],
  [/should have at least (\d+) items/, "needs at least $1 entries"],
  [/should have at most (\d+) item/, "can hold no more than $1"],
  [/should have at least (\d+) character/, "needs at least $1 characters"],
  [/should have at most (\d+) character/, "can be no longer than $1 characters"],
  [/greater than or equal to (\S+)/, "must be $1 or more"],
  [/less than or equal to (\S+)/, "must be $1 or less"],
  [/greater than (\S+)/, "must be more than $1"],
  [/less than (\S+)/, "must be less than $1"],
  [/valid integer/, "must be a whole number"],
  [/valid number|finite number/, "must be a number"],
  [/valid (date|time)/, "must be a real date or time"],
  [/valid URL|^URL /, "must be a web address, starting with https://"],
  [/^Value error, (.+?)\.?$/, "$1"],
];
const MOMENT = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?(Z|\+00:00)/g;

/** A problem document. `status` is 0 when nothing answered, and `detail` is the API's own text. */
export class Problem extends Error {
  constructor(document) {
    super(inWords(document));
    Object.assign(this, document);
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** `labelOf` may give the label that a field has in the form on show. */
export function inWords({ detail, errors, code }, labelOf = () => null) {
  if (code === "internal_error") return "Something went wrong in the service. Try again, or tell whoever runs it.";
  const sentences = errors?.[0]?.field ? errors.map((fault) => faultInWords(fault, labelOf)) : [detail];
  return [...new Set(sentences)].map(plainly).join(" ");
}

function faultInWords({ field, detail }, labelOf) {
  const row = /^items\.(\d+)/.exec(field);
  const where = row ? `Row ${Number(row[1]) + 1}: ` : "";
  // The service's own messages are whole sentences, and Pydantic's never are.
  if (detail.endsWith(".") && !detail.startsWith("Value error")) return where + detail;
  const name = field.split(".").findLast((part) => /^[a-z]\w*$/.test(part)) ?? "this";
  const [pattern, words] = REWORDINGS.find(([pattern]) => pattern.test(detail)) ?? [/^/, "cannot be accepted as it is"];
  const complaint = words.replace("$1", () => pattern.exec(detail)[1]);
  const isOfWholeRequest = ["body", "query"].includes(name);
  const label = labelOf(name) ?? capitalised(FIELD_NAMES[name] ?? name.replaceAll("_", " "));
  if (detail.startsWith("Value error") && (isOfWholeRequest || !complaint.startsWith("must")))
    return `${where}${capitalised(complaint)}.`;
  return `${where}${isOfWholeRequest ? "This" : `“${label}”`} ${complaint}.`;
}

const plainly = (sentence) =>
  capitalised(
    sentence
      .replace(/(?<![\w“"'])[a-z]+(_[a-z0-9]+)+/g, (name) => FIELD_NAMES[name] ?? name)
      .replace(MOMENT, (moment) => dayAndClock(moment.replace(" ", "T"), BROWSER_ZONE)),
  );

const capitalised = (text) => text.replace(/^[a-z]+(?= )|^[a-z]+$/, (word) => word[0].toUpperCase() + word.slice(1));
