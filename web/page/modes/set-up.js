// Setting up a position: stones of either colour, in any number.

import { sceneOf } from "../board/scene.js";
import { referee } from "../engine/referee.js";
import { begin } from "../game/current.js";
import { Tree } from "../game/tree.js";
import { t } from "../text/language.js";
import { button, primary, remark, row, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { activityHeading, beginActivity, currentActivity, openTab, prompt } from "./mode.js";

const COLORS = /** @type {const} */ (["black", "white"]);
/** Each tab remembers its set-up through a reload. */
const KEY = "nacre.setUp";

/** Keeps the set-up that is on the board, or forgets one that has ended. */
export function keepSetUp() {
  const state = currentActivity()?.setUp?.();
  if (state) sessionStorage.setItem(KEY, JSON.stringify(state));
  else sessionStorage.removeItem(KEY);
}

export function resumeSetUp() {
  const state = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (state) beginSetUp(state.start, state.hand);
}

/** @param {Start} start @param {Color} hand */
export function beginSetUp(start, hand = "black") {
  const line = () => ({ start, moves: [] });
  /** @param {(color: Color) => string} name @returns {[Color, import("../ui/dom.js").Child][]} */
  const colors = (name) => COLORS.map((color) => [color, h("span", { class: `player ${color}` }, name(color))]);
  function finish() {
    begin(Tree.ofLine(line()));
    openTab("analyse");
  }
  beginActivity({
    scene: () => sceneOf(line()),
    hand: () => hand,
    setUp: () => ({ start, hand }),
    pick(point) {
      if (point === "pass") return;
      const adds = !start[hand].includes(point);
      for (const color of COLORS) start = { ...start, [color]: start[color].filter((stone) => stone !== point) };
      if (adds) start[hand].push(point);
    },
    panel: () => [
      activityHeading(t("setUp")),
      remark(t("setUpHelp")),
      segments(t("stone"), hand, colors(t), (color) => (hand = color)),
      segments(
        t("turn"),
        start.to_move,
        colors((color) => t(`${color}ToMove`)),
        (to_move) => (start = { ...start, to_move }),
      ),
      referee.error && prompt(referee.error, "wrong"),
      row(
        primary(t("done"), finish, { disabled: !referee.get(line()) }),
        button(t("clear"), () => (start = { ...start, black: [], white: [] })),
      ),
    ],
  });
}
