// Follow work that takes longer than a request.

const POLL_MS = 1000;

export const isOver = (job) => job.status === "succeeded" || job.status === "failed";

/** Resolve with the job once it is over, or as it stands when the screen is left. */
export async function followJob({ api, signal }, job, onProgress) {
  while (!isOver(job) && !signal.aborted) {
    onProgress?.(job);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The job outlives a lost connection, so the next poll tries again.
    job = await api.get(`/jobs/${job.id}`).catch(() => job);
  }
  return job;
}
