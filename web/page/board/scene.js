// What the board shows of a position.

import { referee } from "../engine/referee.js";
import { currentLine, currentNode, game } from "../game/current.js";
import { mover } from "../game/line.js";
import { settings } from "../settings.js";

/** @import {Scene, Stone} from "./picture.js" */

/** The stones of a line. Those after `from` moves are numbered from 1.
 * @param {Line} line @param {number | null} from @returns {Scene} */
export function stonesOf({ start, moves }, from) {
  /** @param {Color} color @returns {Stone[]} */
  const setUp = (color) => start[color].map((point) => ({ point, color }));
  const played = moves.map((point, index) => ({
    point,
    color: mover(start, index + 1),
    number: from === null || index < from ? undefined : index + 1 - from,
  }));
  return { size: start.size, stones: [...setUp("black"), ...setUp("white"), ...played], ringed: moves.slice(-1) };
}

/** A position with its fouls, its threats or its five. @param {Line} line @returns {Scene} */
export function sceneOf(line, { from = settings.numbers ? 0 : null, hasThreats = settings.threats } = {}) {
  const [scene, view] = [stonesOf(line, from), referee.get(line)];
  return {
    ...scene,
    ringed: view?.five.length ? view.five : scene.ringed,
    fouls: view?.fouls.map(([point]) => point),
    threats: hasThreats ? view?.threats : [],
  };
}

/** The user's place in the tree, with its notes. @returns {Scene} */
export function treeScene() {
  const { labels, marks, children } = currentNode();
  const [only] = children;
  const isPlain = children.length === 1 && game.tree.isOnMainLine(only);
  return {
    ...sceneOf(currentLine()),
    labels,
    marks,
    branches: isPlain ? [] : children.map((id) => game.tree.nodes[id].move),
  };
}
