// Live analysis of the position on the board. Results are remembered, so going back shows them at once.

import { settings } from "../settings.js";
import { engine, search } from "./channels.js";
import { beforeEachJob, currentJob } from "./job.js";

const MOST_REMEMBERED = 500;

/** @type {Map<string, Analysis>} */
const remembered = new Map();
/** @type {{key: string, abort: AbortController, isDone: boolean} | null} */
let running = null;

/** @param {Line} line */
const keyOf = (line) => JSON.stringify([line, settings.lines]);

/** @param {Line} line */
export const analysisOf = (line) => (settings.engine && remembered.get(keyOf(line))) || null;

export const isAnalysing = () => running?.isDone === false;

/** Keeps the engine on that position, or with none, at rest. @param {Line | null} line */
export function analyse(line) {
  if (!line || !settings.engine || currentJob() || engine.failure !== null) return rest();
  const key = `${keyOf(line)} ${settings.seconds}`;
  if (running?.key === key) return;
  rest();
  /** @type {NonNullable<typeof running>} */
  const own = (running = { key, abort: new AbortController(), isDone: false });
  const note = remember.bind(null, keyOf(line));
  const body = { line, lines: settings.lines, time_ms: 1000 * settings.seconds || null };
  search
    .ask("analyse", body, { signal: own.abort.signal, onNews: (analysis) => note(analysis, false) })
    .then((analysis) => own.abort.signal.aborted || note(analysis, true))
    .finally(() => (own.isDone = true));
}

function rest() {
  running?.abort.abort();
  running = null;
}

beforeEachJob(rest);

/** An earlier result stays until a new search has caught up with it.
 * @param {string} key @param {Analysis} analysis @param {boolean} isFinal */
function remember(key, analysis, isFinal) {
  const isDecided = Boolean(analysis.lines[0]?.mate);
  if (!isFinal && !isDecided && analysis.depth < (remembered.get(key)?.depth ?? 0)) return;
  remembered.delete(key);
  remembered.set(key, analysis);
  const [oldest] = remembered.keys();
  if (remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
}
