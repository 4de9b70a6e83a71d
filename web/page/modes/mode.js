// What the board and the panel are being used for: a tab, or an activity that interrupts it.

import { cancelJob } from "../engine/job.js";
import { game } from "../game/current.js";
import { t } from "../text/language.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/redraw.js";

/**
 * @typedef {object} Mode
 * @property {() => import("../ui/dom.js").Child} panel
 * @property {() => import("../board/picture.js").Scene} scene
 * @property {() => Color | null} hand The colour of the stone that a click would place.
 * @property {(move: Move) => unknown} pick
 * @property {boolean} [isInTree] The board shows the user's place in the tree.
 * @property {boolean} [isAnalysed] The engine analyses that place.
 * @property {() => import("../ui/dom.js").Child} [footer] Goes below the moves.
 * @property {() => unknown} [back] Takes back a step, outside the tree.
 * @property {() => void} [afterDrawing]
 * @property {() => {start: Start, hand: Color}} [setUp] The position that is being set up.
 * @typedef {"analyse" | "review" | "solve" | "play" | "book" | "archive"} Tab
 */

const KEY = "nacre.tab";

export let tab = /** @type {Tab} */ (sessionStorage.getItem(KEY) ?? "analyse");
/** @type {{mode: Mode, tree: unknown} | null} */
let activity = null;

/** @param {Tab} name */
export function openTab(name) {
  endActivity();
  sessionStorage.setItem(KEY, (tab = name));
}

/** An activity ends when another game is opened. */
export const currentActivity = () => (activity?.tree === game.tree ? activity.mode : null);

/** @param {Mode} mode */
export function beginActivity(mode) {
  activity = { mode, tree: game.tree };
  redraw();
}

export function endActivity() {
  if (currentActivity()) cancelJob();
  activity = null;
  redraw();
}

/** @param {string} title */
export const activityHeading = (title) =>
  h("div", { class: "heading" }, h("h2", {}, title), iconButton("close", t("close"), endActivity));

/** What the user is to do now, or how it went. @param {import("../ui/dom.js").Child} text @param {string} [tone] */
export const prompt = (text, tone = "") => h("p", { class: `prompt ${tone}`, role: "status" }, text);
