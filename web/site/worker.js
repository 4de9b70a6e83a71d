// One session of the engine.

import { job } from "./host.js";
import init, { Session } from "./nacre.js";

/** @type {Promise<Session> | undefined} */
let session;

onmessage = async ({ data: { message, lifeline, module } }) => {
  try {
    const ready = await (session ??= init({ module_or_path: module }).then(() => Session.start()));
    job.lifeline = lifeline;
    ready.answer(message);
  } catch (cause) {
    postMessage({ failure: job.panic || String(cause) });
  }
};
