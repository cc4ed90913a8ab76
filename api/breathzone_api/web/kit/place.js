// Where a person is in the app, kept in the address as `#/screen/id?name=value`, so that reload and Back return to it.

const lastQueries = new Map();

/** Empty values are left out. */
export function addressOf(screen, id, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value || value === 0)).toString();
  return `#/${screen}${id ? `/${id}` : ""}${search && `?${search}`}`;
}

/** A screen as it was last left, for a link back to a list. */
export const lastAddressOf = (screen) => addressOf(screen, null, lastQueries.get(screen));
export const forgetPlaces = () => lastQueries.clear();

/** `set` changes the query and draws nothing. With `step`, Back undoes the change. It does nothing once `left`. */
export function currentPlace(left) {
  const [, screen, id, search] = /^#\/([\w-]+)(?:\/([\w-]+))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  const query = Object.fromEntries(new URLSearchParams(search));
  if (!id) lastQueries.set(screen, query);
  function set(changes, { step = false } = {}) {
    if (left?.aborted) return;
    const address = addressOf(screen, id, Object.assign(query, changes));
    if (address !== location.hash) history[step ? "pushState" : "replaceState"](null, "", address);
  }
  return { screen, id, query, set };
}
