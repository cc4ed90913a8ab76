// Let a browser in, and put it out again.

import { h } from "../kit/dom.js";
import { ask, button, copyable, tell } from "../kit/forms.js";
import { loaded, notice } from "../kit/parts.js";
import { BROWSER_ZONE, dayAndClock } from "../kit/times.js";

// A wearer's link may wait in an inbox. One to the coordinator's view opens everyone's data.
const WEARER_LINK_MINUTES = 24 * 60;
const COORDINATOR_LINK_MINUTES = 15;
const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

export async function showPairing(api, whose) {
  const minutes = whose.user_id ? WEARER_LINK_MINUTES : COORDINATOR_LINK_MINUTES;
  const pairing = await api.post("/pairings", { ...whose, valid_minutes: minutes });
  const opens = whose.user_id ? "this person’s data" : "everyone’s data, with all your rights";
  const until = dayAndClock(pairing.expires_at, BROWSER_ZONE);
  await tell(
    whose.user_id ? "Pair a phone" : "Pair another coordinator",
    h("img.qr", { src: pairing.qr_code, alt: "QR code of the link" }),
    copyable("Scan the code, or send this link", pairing.url, `It works once, until ${until}, and opens ${opens}.`),
    LOOPBACK.test(pairing.url) &&
      notice(
        "unknown",
        "This link opens only on this computer. To reach phones, the operator sets BREATHZONE_PUBLIC_URL.",
      ),
  );
}

export function keyList(api, filter, whenNone) {
  const list = loaded(async () => {
    const [keys, own] = await Promise.all([api.all("/keys", filter), api.get("/me")]);
    const revoke = (key) =>
      ask(`Revoke ${nameOf(key)}?`, {
        fields: h("p", "Whatever uses this key loses its access within seconds."),
        action: "Revoke",
        look: "danger",
        submit: () => api.delete(`/keys/${key.id}`).then(list.reload),
      });
    const rowOf = (key) =>
      h(
        "li.row",
        h("div", h("strong", nameOf(key)), h("p.hint", `Since ${dayAndClock(key.created_at, BROWSER_ZONE)}`)),
        key.id === own.id
          ? h("small", "This browser")
          : button("Revoke", () => revoke(key), { look: "quiet", "aria-label": `Revoke ${nameOf(key)}` }),
      );
    return keys.length ? h("ul.list", keys.map(rowOf)) : h("p.hint", whenNone);
  });
  return list;
}

const nameOf = (key) => key.label ?? `Key ending ${key.hint}`;
