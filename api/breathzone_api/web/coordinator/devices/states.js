// Whether a device can be relied on now, and its state in words.

import { h } from "../../kit/dom.js";
import { badge } from "../../kit/parts.js";
import { flagInWords } from "../parts/words.js";

const LOW_BATTERY = 20;
// These say how a reading was corrected, and not that the sensor is at fault.
const REMARKS = ["humidity_assumed", "very_humid", "outside_calibration_range"];

export const isFault = ({ code }) => !REMARKS.includes(code);

/** A device is green only while it reports and nothing is wrong with it. */
export function stateBadges(device) {
  const { state, flags, battery, last_fault_at: faulted, last_upload_at: uploaded } = device;
  const lastUploadFailed = faulted && !(Date.parse(uploaded) > Date.parse(faulted));
  const troubles = [
    !device.has_key && "No key",
    ...new Set(flags.filter(isFault).map(({ code }) => flagInWords(code))),
    lastUploadFailed && !flags.some(({ code }) => code.startsWith("clock_")) && "Unusable messages",
    battery != null && battery <= LOW_BATTERY && "Battery low",
  ].filter(Boolean);
  const states = {
    reporting: [troubles.length ? "caution" : "good", "Reporting"],
    // A device on the shelf is meant to be silent.
    silent: [device.user_id ? "caution" : "unknown", "Silent"],
    never_seen: ["unknown", "Never seen"],
  };
  return h(
    "div.badges",
    badge(...states[state]),
    troubles.map((trouble) => badge("bad", trouble)),
  );
}

export const batteryInWords = ({ battery }) => battery != null && `${Math.round(battery)}%`;
