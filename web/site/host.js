// What the WebAssembly imports from its worker.

const POLL_MS = 25;

/** The message that is being answered. */
export const job = { lifeline: "", nextPoll: 0, panic: "" };

/** @param {string} reply */
export const send = (reply) => postMessage(reply);

/** @param {string} message */
export const notePanic = (message) => void (job.panic = message);

/** Whether the page has revoked the job's lifeline. */
export function isStopped() {
  if (performance.now() < job.nextPoll) return false;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", job.lifeline, false);
    request.send();
    return false;
  } catch {
    return true;
  } finally {
    job.nextPoll = performance.now() + POLL_MS;
  }
}
