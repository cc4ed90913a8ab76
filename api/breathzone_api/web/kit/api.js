// The public API, as one key sees it.

import { h } from "./dom.js";
import { Problem } from "./problems.js";
import { setServiceTime } from "./times.js";

const ROOT = new URL("..", location.href);
const TIMEOUT_MS = 30_000;
// A file may be large, and so may the work behind it.
const FILE_TIMEOUT_MS = 10 * 60_000;
const LONGEST_PAUSE_MS = 60_000;

export class Api {
  #key;
  #ended;
  #onRefused;

  /** The signal `ended` stops every request under way. `onRefused` hears of each problem that the API answers. */
  constructor(key, { ended = new AbortController().signal, onRefused } = {}) {
    this.#key = key;
    this.#ended = ended;
    this.#onRefused = onRefused;
  }

  /** Return a successful response, or throw a `Problem`. A `signal` takes the place of the time limit. */
  async request(method, path, { query = {}, body, signal, keepalive } = {}) {
    const isFile = body instanceof Blob;
    signal ??= AbortSignal.timeout(isFile ? FILE_TIMEOUT_MS : TIMEOUT_MS);
    const response = await fetch(urlOf(path, query), {
      method,
      keepalive,
      signal: AbortSignal.any([signal, this.#ended]),
      cache: "no-store",
      headers: this.#key ? { Authorization: `Bearer ${this.#key}` } : {},
      body: isFile ? body : JSON.stringify(body),
    }).catch(() => this.#throwUnanswered(method, signal.aborted));
    if (response.headers.has("Date")) setServiceTime(Date.parse(response.headers.get("Date")));
    if (response.ok) return response;
    const fromProxy = { detail: "The service is not answering. Try again in a few minutes." };
    const answer = await response.json().catch(() => ({}));
    const problem = new Problem({ ...(answer.code ? answer : fromProxy), status: response.status });
    await this.#onRefused?.(problem);
    throw problem;
  }

  #throwUnanswered(method, timedOut) {
    const problem = (code, detail) => new Problem({ status: 0, code, detail });
    if (this.#ended.aborted) throw problem("signed_out", "");
    if (!navigator.onLine) throw problem("offline", "You are offline.");
    if (!timedOut) throw problem("unreachable", "The service cannot be reached.");
    const advice = method === "GET" ? "Try again." : "It may still have been done, so check before you try again.";
    throw problem("timeout", `The service took too long to answer. ${advice}`);
  }

  async #json(method, path, options) {
    const response = await this.request(method, path, options);
    return response.status === 204 ? null : response.json().catch(() => this.#throwUnanswered(method, true));
  }

  get = (path, query) => this.#json("GET", path, { query });
  post = (path, body, query) => this.#json("POST", path, { body, query });
  put = (path, body, query) => this.#json("PUT", path, { body, query });
  patch = (path, body, query) => this.#json("PATCH", path, { body, query });
  delete = (path, query) => this.#json("DELETE", path, { query });

  /** The items of every page. */
  async all(path, query) {
    const items = [];
    let cursor;
    do {
      const page = await this.get(path, { limit: 1000, ...query, cursor });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  }

  /** Fetched rather than linked, so that the key stays in a header. It may take any time, so long as data flows. */
  async download(path, query) {
    const stall = new AbortController();
    let watchdog;
    const watch = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stall.abort(), LONGEST_PAUSE_MS);
    };
    watch();
    const response = await this.request("GET", path, { query, signal: stall.signal });
    const [reader, chunks] = [response.body.getReader(), []];
    try {
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        watch();
        chunks.push(chunk.value);
      }
    } catch {
      if (!this.#ended.aborted)
        throw new Problem({ status: 0, detail: "The download broke off, so nothing was saved. Try again." });
    }
    if (this.#ended.aborted) this.#throwUnanswered();
    const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))[1];
    save(new Blob(chunks, { type: response.headers.get("Content-Type") }), name);
  }
}

/** Empty values are left out, and a list repeats its name. */
function urlOf(path, query) {
  const url = new URL(`.${path}`, ROOT);
  for (const [name, values] of Object.entries(query))
    for (const value of [values].flat()) if (value != null && value !== "") url.searchParams.append(name, value);
  return url;
}

export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIMEOUT_MS);
}
