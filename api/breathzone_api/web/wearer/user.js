// Whose app this is.

import { h } from "../kit/dom.js";

/** The wearer's name and time zone. They are kept, so that the answer is at hand offline. */
export async function userOf({ api, userId, kept, keep }) {
  const fresh = api.get(`/users/${userId}`).then(({ name, timezone }) => {
    keep("user", { name, timezone });
    return { name, timezone };
  });
  if (!kept("user")) return fresh;
  fresh.catch(console.warn);
  return kept("user");
}

/** A header with the wearer's name, so that someone who was given the wrong link can tell. */
export function namedHeader(title, session, ...beside) {
  const name = h("p.whose");
  userOf(session).then((user) => (name.textContent = user.name), console.warn);
  return h("header.named", h("div", h("h1", { tabindex: -1 }, title), name), beside);
}
