// What the tabs that work on the user's game have in common.

import { treeScene } from "../board/scene.js";
import { referee } from "../engine/referee.js";
import { currentLine, play } from "../game/current.js";
import { toMove } from "../game/line.js";

/** @type {Omit<import("./mode.js").Mode, "panel">} */
export const IN_TREE = {
  isInTree: true,
  scene: treeScene,
  hand: () => (referee.get(currentLine())?.outcome ? null : toMove(currentLine())),
  pick: play,
};
