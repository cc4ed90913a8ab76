// The screens of a browser that has no key yet.

import { Api } from "./kit/api.js";
import { h } from "./kit/dom.js";
import { button, copyable, field, form, input } from "./kit/forms.js";
import { notice } from "./kit/parts.js";
import { begin, sessionOf } from "./session.js";

const SPENT = "This link has been used or has expired. Ask your coordinator for a new one.";

export function welcomeScreen(reason) {
  const hint = "Scan your coordinator’s QR code, or paste the link here. Coordinators can paste their tenant key.";
  const secret = input("secret", { required: true, type: "password", autocapitalize: "none" });
  return page(
    "Know the air that you breathe, now and in the next hour.",
    reason && h("div", { role: "status" }, notice("unknown", reason)),
    h("div.card", form({ fields: field("Pairing link or key", secret, hint), action: "Continue", submit: enter })),
  );
}

export function pairingScreen(code) {
  const replaces = sessionOf("wearer") || sessionOf("coordinator");
  // An iPhone's Home Screen apps do not share Safari's storage, so a link that Safari used is of no use to them.
  const inSafari = navigator.standalone === false && navigator.maxTouchPoints > 0;
  const pairing = form({
    fields: [
      inSafari && [
        h("p", "To get alerts, copy this link, tap Share and Add to Home Screen, and paste it into the app there."),
        copyable("Your link", `${location.href}#pair=${code}`),
      ],
      replaces && h("p", "This browser is already paired. A link of the same kind takes the place of that pairing."),
    ],
    action: "Pair this browser",
    beside: button("Cancel", () => location.assign("#/")),
    submit: () => redeem(code),
  });
  const screen = page("Pairing gives this browser a key of its own.", h("div.card", pairing));
  if (!replaces && !inSafari) queueMicrotask(() => pairing.requestSubmit());
  return screen;
}

function page(lead, ...content) {
  const logo = h("img", { src: "icons/icon.svg", alt: "", width: 72, height: 72 });
  return h("div.welcome", logo, h("h1", { tabindex: -1 }, "Breathzone"), h("p.lead", lead), content);
}

/** A tenant key is traded for one of the browser's own, so that it is never stored and signing out leaves it alone. */
async function enter({ secret }) {
  const text = secret.trim();
  const link = /^bz_tenant_[\w-]+$/.test(text) ? (await new Api(text).post("/pairings", {})).url : text;
  const code = /#pair=([\w-]+)/.exec(link)?.[1];
  if (!code) throw new Error("That is neither a pairing link nor a tenant key.");
  await redeem(code);
}

async function redeem(code) {
  const system = /iPhone|iPad|Android|Windows|Mac|Linux/g;
  const systems = navigator.userAgent.match(system) ?? ["Browser"];
  const label = `Web app, ${systems.includes("Android") ? "Android" : systems[0]}`;
  const issued = await new Api().post("/pairings/redeem", { code, label }).catch((problem) => {
    throw problem.status === 404 ? new Error(SPENT) : problem;
  });
  await begin(issued);
}
