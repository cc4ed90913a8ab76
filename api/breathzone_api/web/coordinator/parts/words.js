// The API's terms in the staff's words.

export const ROLES = {
  viewer: ["Viewer", "Looks, and changes nothing. Cannot export."],
  field_worker: ["Field worker", "Also enrols people, hands over devices, imports files and records shifts."],
  manager: ["Manager", "May do everything, including exporting, erasing and letting others in."],
};

export const ALERT_KINDS = {
  high_now: "High level",
  limit_exceeded: "Limit exceeded",
  forecast_high: "Forecast high",
  device_silent: "Sensor silent",
};

export const FLAGS = {
  stuck: "Stuck",
  saturated: "At its ceiling",
  spike: "Spike",
  clock_behind: "Clock slow",
  clock_reset: "Clock reset",
  outside_calibration_range: "Beyond its calibration",
};

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
/** For a code that has no words of its own. */
export const spelledOut = (code) => capitalised(code.replaceAll(/[._]/g, " "));
export const flagInWords = (code) => FLAGS[code] ?? spelledOut(code);
export const listed = (texts) => new Intl.ListFormat("en-GB").format(texts);

/** A manager whose key is not limited to groups. */
export const managesAll = ({ me }) => me.role === "manager" && !me.group_ids;
