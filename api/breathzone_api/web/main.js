// Start the app, and show the screen that the address names.

import { COORDINATOR_SCREENS } from "./coordinator/screens.js";
import { h, refill } from "./kit/dom.js";
import { icon } from "./kit/icons.js";
import { sessionOf, sessions } from "./session.js";
import { renewSubscription } from "./wearer/push.js";
import { WEARER_SCREENS } from "./wearer/screens.js";
import { pairingScreen, welcomeScreen } from "./welcome.js";

const SCREENS = { ...WEARER_SCREENS, ...COORDINATOR_SCREENS };

const main = document.querySelector("main");
const nav = document.querySelector("nav");
let leaving;

function route(event) {
  const code = /^#pair=(.+)/.exec(location.hash)?.[1];
  if (code) {
    history.replaceState(null, "", location.pathname);
    return present("Pair", () => pairingScreen(code));
  }
  const [, asked, id] = /^#\/(\w+)(?:\/([\w-]+))?$/.exec(location.hash) ?? [];
  const allowed = Object.keys(SCREENS).filter((name) => sessionOf(SCREENS[name].role));
  const name = allowed.includes(asked) ? asked : allowed[0];
  if (name !== asked) history.replaceState(null, "", name ? `#/${name}` : location.pathname);
  if (!name) return present("Welcome", () => welcomeScreen(event?.detail));
  const { role, title, show, showOne } = SCREENS[name];
  const screen = (name === asked && id && showOne) || show;
  present(title, (signal) => screen({ ...sessionOf(role), signal }, id), tabs(role, name));
}

function tabs(role, current) {
  return Object.entries(SCREENS)
    .filter(([, screen]) => screen.role === role)
    .map(([name, { title }]) =>
      h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, icon(name), title),
    );
}

function present(title, contentOf, links) {
  const first = !leaving;
  leaving?.abort();
  leaving = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = `${title} · Breathzone`;
  nav.hidden = !links;
  refill(nav, h("strong.brand", h("img", { src: "icons/icon.svg", alt: "", width: 26 }), "Breathzone"), links);
  refill(main, contentOf(leaving.signal));
  scrollTo(0, 0);
  if (!first) main.querySelector("h1").focus();
}

async function installWorker() {
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => "worker.js" });
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? "worker.js");
  const wearer = sessionOf("wearer");
  if (wearer) await renewSubscription(wearer);
}

addEventListener("hashchange", route);
sessions.addEventListener("change", route);
route();
// Browsers offer service workers only over HTTPS and on localhost. The app works without one, while it is online.
if (navigator.serviceWorker) installWorker().catch(console.warn);
