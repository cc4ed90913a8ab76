// A device's time as stretches, each one person's or nobody's. A null start or end is all earlier or all later time.

import { BROWSER_ZONE } from "../../kit/times.js";

export const startOf = ({ start }) => (start ? Date.parse(start) : -Infinity);
export const endOf = ({ end }) => (end ? Date.parse(end) : Infinity);

/** Oldest first, with no gaps. */
export async function stretchesOf(api, deviceId) {
  const assignments = await api.all(`/devices/${deviceId}/assignments`);
  const stretches = [];
  const nobody = (start, end) => ({ user_id: null, start, end });
  for (const worn of assignments.sort((one, other) => startOf(one) - startOf(other))) {
    const before = stretches.at(-1);
    if (startOf(worn) > (before ? endOf(before) : -Infinity)) stretches.push(nobody(before?.end ?? null, worn.start));
    stretches.push(worn);
  }
  const last = stretches.at(-1);
  return last && !last.end ? stretches : [...stretches, nobody(last?.end ?? null, null)];
}

/** The zone of whoever had it last, or is to have it first. */
export function zoneOf(stretches) {
  const worn = stretches.filter((stretch) => stretch.user_id);
  return (worn.findLast((stretch) => !stretch.pending) ?? worn[0])?.user_timezone ?? BROWSER_ZONE;
}
