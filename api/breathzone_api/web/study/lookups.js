// Fetch the people or devices that an answer names only by their ids.

// A request's time limit also runs while it waits in the browser's queue.
const AT_ONCE = 6;

/** A map from each distinct id to what `load(id)` gives. */
export async function lookUp(ids, load) {
  const waiting = [...new Set(ids)];
  const found = new Map();
  async function work() {
    for (let id; (id = waiting.pop());) found.set(id, await load(id));
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return found;
}

export const peopleById = (api, ids) => lookUp(ids, (id) => api.get(`/users/${id}`));

/** Each calibration that these periods rest on, once, with its `device`. */
export async function calibrationsOf(api, periods) {
  const used = periods.flatMap(({ calibrations }) => calibrations);
  const devices = await lookUp(
    used.map(({ device_id: id }) => id),
    (id) => Promise.all([api.get(`/devices/${id}`), api.all(`/devices/${id}/calibrations`)]),
  );
  return [...Map.groupBy(used, ({ device_id: id, version }) => `${id} ${version}`).values()].map(([each]) => {
    const [device, versions] = devices.get(each.device_id);
    return { device, ...each, ...versions.find(({ version }) => version === each.version) };
  });
}
