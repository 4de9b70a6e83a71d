// The one long job that the engine does for the user, such as a review. Analysis waits for it.

import { redraw } from "../ui/redraw.js";
import { search } from "./channels.js";

/** @type {{kind: keyof Messages, abort: AbortController, progress: Progress | null} | null} */
let running = null;

export const currentJob = () => running;

/**
 * Runs a job in place of any other. One that is cancelled gives null.
 * @template {Exclude<keyof Messages, "analyse">} Kind
 * @param {Kind} kind @param {Messages[Kind][0]} body
 * @returns {Promise<Messages[Kind][1] | null>}
 */
export async function runJob(kind, body) {
  cancelJob();
  /** @type {NonNullable<typeof running>} */
  const job = (running = { kind, abort: new AbortController(), progress: null });
  for (const listener of listeners) listener();
  try {
    const result = await search.ask(kind, body, { signal: job.abort.signal, onNews: (news) => (job.progress = news) });
    return running === job ? result : null;
  } catch (cause) {
    if (job.abort.signal.aborted) return null;
    throw cause;
  } finally {
    if (running === job) running = null;
    redraw();
  }
}

/** Ends the job with what it has found. */
export const stopJob = () => running?.abort.abort();

export function cancelJob() {
  stopJob();
  running = null;
  redraw();
}

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const beforeEachJob = (listener) => listeners.push(listener);
