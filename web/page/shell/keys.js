// The keyboard's shortcuts.

import { removeMove, step, switchVariation, travel } from "../game/current.js";
import { saveAs } from "../game/transfer.js";
import { playBestMove } from "../modes/analyse.js";
import { dropTool } from "../modes/annotate.js";
import { endActivity } from "../modes/mode.js";
import { change, settings } from "../settings.js";
import { hasDialog } from "../ui/dialog.js";
import { settingsDialog } from "./dialogs.js";
import { openDialogOfGames } from "./open.js";
import { currentMode } from "./page.js";

/** @typedef {Record<string, () => unknown>} Keys */

/** @type {Keys} */
const EVERYWHERE = {
  "/": () => document.getElementById("typed")?.focus(),
  "?": settingsDialog,
  e: () => change({ engine: !settings.engine }),
  n: () => change({ numbers: !settings.numbers }),
  t: () => change({ threats: !settings.threats }),
  arrowleft: () => currentMode().back?.(),
  escape: () => [dropTool(), endActivity()],
  "ctrl+o": openDialogOfGames,
  "ctrl+s": () => saveAs("sgf"),
};

/** @type {Keys} */
const IN_TREE = {
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  arrowup: () => switchVariation(-1),
  arrowdown: () => switchVariation(1),
  home: () => step(-Infinity),
  end: () => step(Infinity),
  " ": playBestMove,
  delete: removeMove,
  "ctrl+z": () => travel("undo"),
  "ctrl+y": () => travel("redo"),
  "ctrl+shift+z": () => travel("redo"),
};

/** @param {EventTarget | null} target */
export const isField = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/** A letter of another alphabet counts as the Latin one in its place. @param {KeyboardEvent} event */
function nameOf({ key = "", code, ctrlKey, metaKey, shiftKey }) {
  const isForeign = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key) && code.startsWith("Key");
  return (
    (ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "") + (isForeign ? code.slice(3) : key).toLowerCase()
  );
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, target, altKey } = event;
  const name = nameOf(event);
  const pressesControl =
    key === " " && target instanceof Element && target.matches(":is(button, input, summary):focus-visible");
  // No field has a use for Ctrl-S, and the browser would save the page.
  const isTaken = (hasDialog() || isField(target) || pressesControl) && name !== "ctrl+s";
  if (event.defaultPrevented || altKey || isTaken) return;
  const action = (currentMode().isInTree && IN_TREE[name]) || EVERYWHERE[name];
  if (!action) return;
  event.preventDefault();
  action();
}
