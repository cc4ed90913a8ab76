// A wearer's diary. Their changes count at once on the phone, and wait there until the service has them.

import { toast } from "../../kit/dom.js";
import { HOUR, iso, MINUTE, serviceTime } from "../../kit/times.js";

const RETRY_MS = 30_000;
// The service ends an activity that nobody stopped after this long.
const LONGEST_RUN = 16 * HOUR;

/** Sends `change` when what the phone knows has changed, and `sent` when the service's figures have. */
export const diary = new EventTarget();
const tell = (type) => diary.dispatchEvent(new Event(type));

export const mayKeepDiary = (session) => session.role === "wearer" || session.may("field_worker");
export const unsentOf = (session) => session.kept("unsent") ?? [];
export const isRunning = ({ start, end }) => !end && serviceTime() - Date.parse(start) < LONGEST_RUN;

/** `start` and `end` as moments. An entry that is running ends now. */
export function stretchOf({ start, end }) {
  const from = Date.parse(start);
  return { start: from, end: end ? Date.parse(end) : Math.min(serviceTime(), from + LONGEST_RUN) };
}

/** The phone chooses the id, so that sending an entry twice makes no twin. */
export async function addEntry(session, { start, end, label, exertion }) {
  const id = newId();
  await record(session, { method: "POST", id, body: { id, start, end, label, exertion } });
  return id;
}

export const editEntry = (session, id, changes) => record(session, { method: "PATCH", id, body: changes });
export const deleteEntry = (session, id) => record(session, { method: "DELETE", id });

/** The service counts whole minutes, so an entry lasts at least one. */
export const stopEntry = (session, { id, start }) =>
  editEntry(session, id, { end: iso(Math.max(serviceTime(), Date.parse(start) + MINUTE)) });

/** `crypto.randomUUID` exists only over HTTPS. */
function newId() {
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);
}

async function record(session, change) {
  if (session.role !== "wearer") return send(session, change).then(() => tell("sent"));
  session.keep("unsent", [...unsentOf(session), { ...change, changeId: newId() }]);
  tell("change");
  sendUnsent(session);
}

async function send({ api, userId }, { method, id, body }) {
  const path = `/users/${userId}/activities${method === "POST" ? "" : `/${id}`}`;
  await api.request(method, path, { body }).catch((problem) => {
    if (!(method === "DELETE" && problem.status === 404)) throw problem;
  });
}

let sending = Promise.resolve();
let retry;

export const sendUnsent = (session) => (sending = sending.then(() => sendInOrder(session)).catch(reportError));

async function sendInOrder(session) {
  clearTimeout(retry);
  for (let change; (change = unsentOf(session)[0]);) {
    const problem = await send(session, change).catch((problem) => problem);
    if (problem?.code === "signed_out" || problem?.status === 401) return;
    if (problem?.isPassing) {
      retry = setTimeout(sendUnsent, RETRY_MS, session);
      return;
    }
    if (problem) toast(`A change to your diary was not saved. ${problem.message}`);
    else session.keep("entries", applied(session.kept("entries") ?? [], change));
    const rest = unsentOf(session).filter(({ changeId }) => changeId !== change.changeId);
    session.keep("unsent", rest);
    tell("change");
    if (!rest.length) tell("sent");
  }
}

function applied(entries, { method, id, body }) {
  const others = entries.filter((entry) => entry.id !== id);
  if (method === "DELETE") return others;
  if (method === "PATCH") return entries.map((entry) => (entry.id === id ? { ...entry, ...body } : entry));
  // Starting one activity stops the one before.
  return [...others.map((entry) => (body.end || entry.end ? entry : { ...entry, end: body.start })), body];
}

/** `entries` as they will be once the changes that wait have been sent. Those that they touch are `unsent`. */
export function withUnsent(session, entries) {
  const unsent = unsentOf(session);
  return unsent
    .reduce(applied, entries)
    .map((entry) => ({ ...entry, unsent: unsent.some(({ id }) => id === entry.id) }));
}

export const entriesIn = ({ api, userId }, range) => api.all(`/users/${userId}/activities`, range);
