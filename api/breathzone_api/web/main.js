// Start the app, and show the screen that the address names.

import { COORDINATOR_SCREENS } from "./coordinator/screens.js";
import { announce, h, refill, toast } from "./kit/dom.js";
import { icon } from "./kit/icons.js";
import { whenLoaded } from "./kit/parts.js";
import { addressOf, currentPlace, forgetPlaces } from "./kit/place.js";
import { ROLES, sessionOf, sessions } from "./session.js";
import { renewSubscription } from "./wearer/push.js";
import { WEARER_SCREENS } from "./wearer/screens.js";
import { otherSessionBanner, pairingScreen, welcomeScreen } from "./welcome.js";

/**
 * A screen has a `title`, the `role` of its session, and `show(session)`. It may have:
 * - `showOne(session, id)`, for `#/name/id`;
 * - `icon`, if that is not its name;
 * - `allowed(session)`, if some sessions of its role may not see it;
 * - `hidden`, to have no tab, and `under`, the screen whose tab stands for it.
 * A screen with no role is opened by a one-time link, `#name=CODE`, as `show(code)`.
 */
const SCREENS = { pair: { title: "Pair", show: pairingScreen }, ...WEARER_SCREENS, ...COORDINATOR_SCREENS };
const WELCOME = "welcome";

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const scrolledTo = new Map();
let leaving;
let roleOnShow;
let whySignedOut;

function route() {
  const [, link, code] = /^#(\w+)(?:=|%3D)([\w-]*)/i.exec(location.hash) ?? [];
  if (Object.hasOwn(SCREENS, link) && !SCREENS[link].role) {
    history.replaceState(null, "", location.pathname);
    return present(SCREENS[link], () => SCREENS[link].show(code));
  }
  const open = Object.keys(SCREENS).filter(isOpen);
  const asked = currentPlace().screen;
  if (asked === WELCOME || !open.length) {
    if (asked !== WELCOME) history.replaceState(null, "", location.pathname);
    return present({ title: "Welcome" }, () => welcomeScreen(whySignedOut));
  }
  const name = open.includes(asked) ? asked : firstOf(open, SCREENS[asked]?.role ?? asked);
  if (name !== asked) history.replaceState(null, "", addressOf(name));
  const screen = SCREENS[name];
  const tabs = open.filter((other) => SCREENS[other].role === screen.role && !SCREENS[other].hidden);
  whySignedOut = null;
  present(
    screen,
    (signal) => {
      const place = currentPlace(signal);
      const show = (place.id && screen.showOne) || screen.show;
      return [otherSessionBanner(screen.role), show({ ...sessionOf(screen.role), signal, place }, place.id)];
    },
    tabs.map((tab) => tabOf(tab, tab === (screen.under ?? name))),
  );
}

function isOpen(name) {
  const { role, allowed } = SCREENS[name];
  const session = role && sessionOf(role);
  return session && (allowed?.(session) ?? true);
}

/** `#/wearer` and `#/coordinator` lead to the first screen of that role. */
const firstOf = (names, role) => names.find((name) => SCREENS[name].role === role) ?? names[0];

const tabOf = (name, isCurrent) =>
  h(
    "a",
    { href: addressOf(name), "aria-current": isCurrent && "page" },
    icon(SCREENS[name].icon ?? name),
    SCREENS[name].title,
  );

function present({ title, role }, contentOf, tabs) {
  const isFirst = !leaving;
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  roleOnShow = role;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  announce("");
  document.title = `${title} · Breathzone`;
  nav.hidden = !tabs;
  refill(nav, h("strong.brand", h("img", { src: "icons/icon.svg", alt: "", width: 26 }), "Breathzone"), tabs);
  refill(main, contentOf(signal));
  scrollTo(0, 0);
  if (!isFirst) main.querySelector("h1")?.focus();
  const top = scrolledTo.get(location.hash);
  if (top) whenLoaded(main).then(() => signal.aborted || scrollY || scrollTo(0, top));
}

function onSessionEnd({ detail: { role, reason } }) {
  forgetPlaces();
  scrolledTo.clear();
  toast("");
  // The pairing screen ends sessions itself, and goes on.
  if (!roleOnShow) return;
  // On a shared phone, one person's leaving must not open another's screens.
  if (role === roleOnShow) history.replaceState(null, "", addressOf(WELCOME));
  whySignedOut = reason;
  route();
}

function refreshRights() {
  if (document.hidden) return;
  for (const role of ROLES) sessionOf(role)?.refresh().catch(console.warn);
}

async function installWorker() {
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => "worker.js" });
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? "worker.js");
  const wearer = sessionOf("wearer");
  if (wearer) await renewSubscription(wearer);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolledTo.set(new URL(oldURL).hash, scrollY);
  route();
});
sessions.addEventListener("change", route);
sessions.addEventListener("end", onSessionEnd);
document.addEventListener("visibilitychange", refreshRights);
route();
refreshRights();
// Browsers offer service workers only over HTTPS and on localhost. The app works without one, while it is online.
if (navigator.serviceWorker) installWorker().catch(console.warn);
