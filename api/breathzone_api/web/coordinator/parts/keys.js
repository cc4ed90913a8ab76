// The keys that let a phone, a browser or a program in, and the links that hand them out.

import { h } from "../../kit/dom.js";
import { copyable, tell } from "../../kit/forms.js";
import { badge, notice } from "../../kit/parts.js";
import { since } from "../../kit/times.js";
import { rowAction } from "./lists.js";
import { isPast, momentInWords } from "./moments.js";
import { confirmPlan } from "./previews.js";

const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

export const nameOfKey = (key) => key.label ?? `Key ending ${key.hint}`;

export const showLink = (title, pairing, opens) =>
  tell(
    title,
    h("img.qr", { src: pairing.qr_code, alt: "QR code of the link" }),
    copyable(
      "Scan the code, or send this link",
      pairing.url,
      `It works once, until ${momentInWords(pairing.expires_at)}, and opens ${opens}.`,
    ),
    LOOPBACK.test(pairing.url) &&
      notice(
        "unknown",
        "This link opens only on this computer. To reach phones, the operator sets BREATHZONE_PUBLIC_URL.",
      ),
  );

export const showKey = (title, label, key, ...more) =>
  tell(title, copyable(label, key, "It is shown this once. It is sent as “Authorization: Bearer KEY”."), more);

/** A row for `shortList`. `revoke` is left out for those who may not. */
export function keyRow(key, { facts = [], revoke }) {
  const hasExpired = key.expires_at && isPast(key.expires_at);
  return {
    title: nameOfKey(key),
    marks: hasExpired && badge("unknown", "Expired"),
    facts: [
      ...facts,
      key.label && `Key ending ${key.hint}`,
      `Since ${momentInWords(key.created_at)}`,
      key.expires_at && !hasExpired && `Ends ${momentInWords(key.expires_at)}`,
      key.kind !== "device" && (key.last_used_at ? `Last used ${since(key.last_used_at)}` : "Never used"),
    ],
    actions: revoke && rowAction("Revoke", nameOfKey(key), revoke),
  };
}

/** A row for `shortList`, of a link that has not been used yet. */
export function linkRow(api, link, reload, facts = []) {
  const title = link.label ?? "Link";
  return {
    title,
    marks: badge("caution", "Link not used yet"),
    facts: [...facts, `Made ${momentInWords(link.created_at)}`, `Works until ${momentInWords(link.expires_at)}`],
    actions: rowAction("Withdraw", title, () => api.delete(`/pairings/${link.id}`).then(reload)),
  };
}

export const askToRevoke = (api, key, ...consequences) =>
  confirmPlan(`Revoke ${nameOfKey(key)}?`, {
    content: consequences,
    action: "Revoke",
    carryOut: () => api.delete(`/keys/${key.id}`),
  });
