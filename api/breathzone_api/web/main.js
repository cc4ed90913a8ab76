// Start the app, and show the screen that the address names.

import { announce, h, refill, toast } from "./kit/dom.js";
import { icon } from "./kit/icons.js";
import { whenLoaded } from "./kit/parts.js";
import { addressOf, currentPlace, forgetPlaces } from "./kit/place.js";
import { ROLES, sessionOf, sessions } from "./session.js";
import { sendUnsent } from "./wearer/diary/entries.js";
import { renewSubscription } from "./wearer/push.js";
import { WEARER_SCREENS } from "./wearer/screens.js";
import { otherSessionBanner, pairingScreen, welcomeScreen } from "./welcome.js";

/**
 * A screen has a `title`, the `role` of its session, and `show(session)` for `#/name`, `showOne(session, id)` for
 * `#/name/id`, or both. It may have:
 * - `icon`, if that is not its name;
 * - `allowed(session)`, if some sessions of its role may not see it;
 * - `hidden`, to have no tab, and `under`, the screen whose tab stands for it.
 * A screen with no role is opened by a one-time link, `#name=CODE`, as `show(code)`.
 */
const SCREENS = { pair: { title: "Pair", show: pairingScreen }, ...WEARER_SCREENS };
const WELCOME = "welcome";

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const scrolledTo = new Map();
let leaving;
let roleOnShow;
let whySignedOut;

async function route() {
  // Most of the app is for staff, and a wearer's phone need not load that.
  if (sessionOf("coordinator") || location.hash.startsWith("#setup"))
    Object.assign(SCREENS, (await import("./coordinator/screens.js")).COORDINATOR_SCREENS);
  showAddress();
}

function showAddress() {
  const [, link, code] = /^#(\w+)(?:=|%3D)([\w-]*)/i.exec(location.hash) ?? [];
  if (Object.hasOwn(SCREENS, link) && !SCREENS[link].role) {
    history.replaceState(null, "", location.pathname);
    return present(SCREENS[link], () => SCREENS[link].show(code));
  }
  const open = Object.keys(SCREENS).filter(isOpen);
  const { screen: asked, id } = currentPlace();
  if (asked === WELCOME || !open.length) {
    if (asked !== WELCOME) history.replaceState(null, "", location.pathname);
    return present({ title: "Welcome" }, () => welcomeScreen(whySignedOut));
  }
  const tabbed = open.filter((name) => !SCREENS[name].hidden);
  const show = open.includes(asked) && ((id && SCREENS[asked].showOne) || SCREENS[asked].show);
  if (!show) {
    history.replaceState(null, "", addressOf(firstOf(tabbed, SCREENS[asked]?.role ?? asked)));
    return showAddress();
  }
  const screen = SCREENS[asked];
  const contentOf = (signal) => [
    otherSessionBanner(screen.role),
    show({ ...sessionOf(screen.role), signal, place: currentPlace(signal) }, id),
  ];
  const tabs = tabbed
    .filter((name) => SCREENS[name].role === screen.role)
    .map((name) => tabOf(name, name === (screen.under ?? asked)));
  whySignedOut = null;
  present(screen, contentOf, tabs);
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
}

/** What a wearer's browser owes the service. */
function catchUp() {
  const wearer = sessionOf("wearer");
  if (!wearer) return;
  sendUnsent(wearer);
  renewSubscription(wearer).catch(console.warn);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolledTo.set(new URL(oldURL).hash, scrollY);
  route();
});
sessions.addEventListener("begin", route);
sessions.addEventListener("rights", ({ detail: role }) => role === roleOnShow && route());
sessions.addEventListener("end", onSessionEnd);
document.addEventListener("visibilitychange", refreshRights);
sessions.addEventListener("begin", catchUp);
addEventListener("online", catchUp);
route();
refreshRights();
catchUp();
// Browsers offer service workers only over HTTPS and on localhost. The app works without one, while it is online.
if (navigator.serviceWorker) installWorker().catch(console.warn);
