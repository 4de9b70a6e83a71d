// The field for the book's comment. What is typed stays with the tab, through a reload too, until
// the book has it.

import { book } from "../engine/book.js";
import { engine, store } from "../engine/channels.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";

/** @typedef {{line: Line, seen: string, text: string}} Draft  `seen` is the comment that it replaces. */

const KEY = "nacre.drafts";
const FIELD = "book-comment";

/** @type {Map<string, Draft>} */
const drafts = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
/** The start of the engine in which a draft was last tried, so that an error is not repeated.
 * @type {WeakMap<Draft, number>} */
const tried = new WeakMap();

/** The program may come back with another book. @param {Line} line */
const keyOf = (line) => JSON.stringify([engine.facts?.book, line]);

/** @param {string} key @param {Draft | null} draft */
function keep(key, draft) {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  sessionStorage.setItem(KEY, JSON.stringify([...drafts]));
}

let lastSave = Promise.resolve();

/** Saves take turns, as each must know what the one before it wrote. @param {Line} line */
function save(line) {
  async function attempt() {
    const key = keyOf(line);
    const draft = drafts.get(key);
    if (!draft) return;
    tried.set(draft, engine.starts);
    const { comment } = await store.ask("book", { line, edit: { comment: [draft.seen, draft.text] } });
    const latest = drafts.get(key) ?? draft;
    keep(key, latest === draft ? null : { ...latest, seen: draft.text });
    book.forget();
    if (comment !== draft.text) tell(t("commentsJoined"));
  }
  lastSave = lastSave.then(attempt, attempt);
}

/** Saves the drafts that are not being typed. @param {Line} shown */
export function saveLeftDrafts(shown) {
  const typed = document.activeElement?.id === FIELD && keyOf(shown);
  for (const [key, draft] of drafts) {
    if (key === typed || key !== keyOf(draft.line) || tried.get(draft) === engine.starts) continue;
    tried.set(draft, engine.starts);
    save(draft.line);
  }
}

addEventListener("pagehide", () => drafts.forEach(({ line }) => save(line)));

/** @param {Line} line @param {BookPosition | null} position */
export function commentField(line, position) {
  const key = keyOf(line);
  /** @param {string} text */
  const type = (text) => keep(key, { line, seen: drafts.get(key)?.seen ?? position?.comment ?? "", text });
  return h("textarea", {
    key,
    id: FIELD,
    rows: 2,
    placeholder: t("bookComment"),
    "aria-label": t("bookComment"),
    readonly: !position && !drafts.has(key),
    value: drafts.get(key)?.text ?? position?.comment ?? "",
    oninput: (/** @type {any} */ event) => type(event.target.value),
    onblur: () => save(line),
  });
}
