// Server-sent events, read with fetch: EventSource could carry a key only in its URL.

const SILENCE_MS = 45_000; // The server speaks every 15 s, so the connection is dead.
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

/**
 * Keep a stream open while the page is visible and until `signal` ends it. `onLost` hears of each failure.
 * Returns a function that connects again.
 */
export function follow(api, path, { signal, onData, onLost }) {
  let current;
  let retry;
  let waitMs = FIRST_RETRY_MS;

  async function connect() {
    current?.abort();
    clearTimeout(retry);
    if (signal.aborted || document.hidden) return;
    const attempt = (current = new AbortController());
    try {
      for await (const data of eventsOf(api, path, attempt.signal)) {
        waitMs = FIRST_RETRY_MS;
        onData(data);
      }
    } catch (problem) {
      if (attempt.signal.aborted) return;
      onLost(problem);
    }
    // Spread out, so that a restarted server does not meet every phone at once.
    retry = setTimeout(connect, waitMs * (0.5 + Math.random()));
    waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS);
  }

  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", connect, { signal });
  signal.addEventListener("abort", connect);
  connect();
  return connect;
}

async function* eventsOf(api, path, signal) {
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener("abort", close);
  let watchdog = setTimeout(close, SILENCE_MS);
  try {
    const response = await api.request("GET", path, { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(close, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } finally {
    clearTimeout(watchdog);
    close();
  }
}
