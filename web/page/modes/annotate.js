// The tools for the user's own notes: comments, labels and marks, and the order of the variations.

import { currentNode, edit, game, promote, removeMove, travel } from "../game/current.js";
import { ROOT } from "../game/tree.js";
import { t } from "../text/language.js";
import { iconButton, input } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const TOOLS = /** @type {const} */ (["label", "triangle", "square", "circle", "cross"]);

/** What a click on the board puts there in place of a stone. @type {(typeof TOOLS)[number] | null} */
let tool = null;
/** With none, labels are the letters in turn. */
let labelText = "";

export const isAnnotating = () => tool !== null;
export const dropTool = () => (tool = null);

function nextLetter() {
  const used = (currentNode().labels ?? []).map(([, text]) => text);
  return [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !used.includes(letter)) ?? "?";
}

/** Puts the tool's label or mark on a point, or takes it off. @param {Move} point */
export function annotate(point) {
  if (!tool || point === "pass") return;
  const [kind, text] =
    tool === "label"
      ? /** @type {const} */ (["labels", labelText || nextLetter()])
      : /** @type {const} */ (["marks", tool]);
  const notes = currentNode()[kind] ?? [];
  const old = notes.find(([at]) => at === point)?.[1];
  const clears = old === text || (old !== undefined && tool === "label" && !labelText);
  edit((tree) =>
    tree.set(game.at, { [kind]: [...notes.filter(([at]) => at !== point), ...(clears ? [] : [[point, text]])] }),
  );
}

export const notesEditor = () =>
  h(
    "div",
    { class: "notes" },
    h("textarea", {
      rows: 2,
      placeholder: t("comment"),
      "aria-label": t("comment"),
      value: currentNode().comment ?? "",
      oninput: (/** @type {any} */ event) =>
        edit((tree) => tree.set(game.at, { comment: event.target.value }), `comment ${game.at}`),
    }),
    h(
      "div",
      { class: "tools" },
      TOOLS.map((name) =>
        iconButton(name, t(name), () => (tool = tool === name ? null : name), { "aria-pressed": tool === name }),
      ),
      tool === "label" &&
        input(labelText, (text) => (labelText = text), {
          maxlength: 8,
          placeholder: nextLetter(),
          "aria-label": t("labelText"),
        }),
      h("span", { class: "gap" }),
      iconButton("promote", t("promote"), promote, { disabled: game.tree.isOnMainLine(game.at) }),
      iconButton("remove", t("removeMove"), removeMove, { disabled: game.at === ROOT }),
      iconButton("undo", t("undo"), () => travel("undo"), { disabled: !game.tree.canUndo() }),
      iconButton("redo", t("redo"), () => travel("redo"), { disabled: !game.tree.canRedo() }),
    ),
  );
