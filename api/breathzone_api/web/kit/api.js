// The public API, as one key sees it.

import { h } from "./dom.js";

const ROOT = new URL("..", location.href);
const READ_TIMEOUT_MS = 30_000;

/** A problem document. `status` is 0 when nothing answered. */
export class Problem extends Error {
  constructor({ detail, ...members }) {
    super(detail);
    Object.assign(this, members);
  }
}

export class Api {
  #key;
  #onRevoked;

  constructor(key, onRevoked) {
    this.#key = key;
    this.#onRevoked = onRevoked;
  }

  /** Return a successful response, or throw a `Problem`. */
  async request(method, path, { query = {}, body, signal } = {}) {
    const url = new URL(`.${path}`, ROOT);
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
    const response = await fetch(url, {
      method,
      signal,
      cache: "no-store",
      headers: this.#key ? { Authorization: `Bearer ${this.#key}` } : {},
      body: body instanceof Blob ? body : JSON.stringify(body),
    }).catch(() => {
      throw new Problem({ status: 0, detail: "The service cannot be reached. Check your connection." });
    });
    if (response.ok) return response;
    if (response.status === 401) await this.#onRevoked?.();
    const fromProxy = { status: response.status, detail: `The service is not answering (${response.status}).` };
    throw new Problem({ ...fromProxy, ...(await response.json().catch(() => ({}))) });
  }

  async #json(method, path, options) {
    const response = await this.request(method, path, options);
    return response.status === 204 ? null : response.json();
  }

  get = (path, query) => this.#json("GET", path, { query, signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
  post = (path, body, query) => this.#json("POST", path, { body, query });
  patch = (path, body) => this.#json("PATCH", path, { body });
  delete = (path) => this.#json("DELETE", path);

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

  /** Fetched rather than linked, so that the key stays in a header. */
  async download(path, query) {
    const response = await this.request("GET", path, { query });
    const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))[1];
    const file = await response.blob().catch(() => {
      throw new Problem({ status: 0, detail: "The download broke off, so nothing was saved. Try again." });
    });
    const href = URL.createObjectURL(file);
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), READ_TIMEOUT_MS);
  }
}
