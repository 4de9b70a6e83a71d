// The game on the board, and the user's place in it. Every change is saved at once.

import { cancelJob } from "../engine/job.js";
import { referee } from "../engine/referee.js";
import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { tell } from "../ui/notices.js";
import { redraw } from "../ui/redraw.js";
import { emptyStart, isTaken } from "./line.js";
import { isStale, listGames, loadGame, newId, openStorage, saveGame } from "./storage.js";
import { ROOT, Tree } from "./tree.js";

/** Each tab remembers its own game and node through a reload. */
const PLACE = "nacre.place";

export const usualStart = () => emptyStart(settings.rule, [settings.width, settings.height]);

/** @param {Tree} tree @returns {import("./storage.js").Kept} */
const fresh = (tree) => ({ id: newId(), tree, at: ROOT, review: null, played: null, stamp: null });

export let game = fresh(Tree.ofLine({ start: usualStart(), moves: [] }));

export const currentLine = () => game.tree.line(game.at);
export const currentNode = () => game.tree.nodes[game.at];

/** @param {number} id */
export function goTo(id) {
  game.at = id;
  sessionStorage.setItem(PLACE, JSON.stringify({ id: game.id, at: id }));
  redraw();
}

/** @param {import("./storage.js").Kept} other */
export function show(other) {
  cancelJob();
  game = other;
  goTo(game.at);
}

/** Puts a new game on the board. An empty one is kept from its first change on. @param {Tree} tree */
export function begin(tree, at = tree.mainLine().at(-1) ?? ROOT) {
  show({ ...fresh(tree), at });
  const { black, white } = tree.header.start;
  if (tree.nodes.length > 1 || black.length || white.length || tree.nodes[ROOT].comment) save();
}

/** Takes up this tab's game, or else the latest. */
export async function resume() {
  await openStorage();
  const place = JSON.parse(sessionStorage.getItem(PLACE) ?? "null");
  const id = place?.id ?? (await listGames())[0]?.id;
  const kept = id ? await loadGame(id) : null;
  if (!kept) return;
  // Another tab may have deleted the move.
  const isLinked = (/** @type {number} */ node) =>
    kept.tree.nodes[kept.tree.nodes[node].parent].children.includes(node);
  const hasPlace = place && place.at < kept.tree.nodes.length && kept.tree.path(place.at).every(isLinked);
  show({ ...kept, at: hasPlace ? place.at : kept.at });
}

export function save() {
  if (isStale(game)) {
    Object.assign(game, { id: newId(), stamp: null });
    tell(t("keptAsCopy"));
  }
  goTo(game.at);
  saveGame(game).catch((cause) => tell(t("notSaved", { cause: cause?.message }), "error"));
}

/** Changes the tree as one step to undo. `changes` may give the node to go to.
 * @param {(tree: Tree) => number | void} changes @param {string} [topic] */
export function edit(changes, topic) {
  const {
    tree,
    tree: { revision },
  } = game;
  goTo(tree.edit(game.at, () => changes(tree), topic) ?? game.at);
  if (tree.revision !== revision) save();
}

/** Plays moves that the engine has given. @param {Move[]} moves */
export const playLine = (moves, from = game.at) => edit((tree) => tree.add(from, moves));

let lastMove = Promise.resolve();

/** Plays the user's move, if the rules let the game go on. Quick clicks keep their order. @param {Move} move */
export function play(move) {
  const attempt = async () => {
    const [{ tree, at }, line] = [game, currentLine()];
    if (isTaken(line, move)) return;
    const isOver = tree.child(at, move) === undefined && (await referee.ask(line)).outcome;
    if (isOver) tell(t("gameIsOver"));
    else if (game.tree === tree && game.at === at) playLine([move]);
  };
  return (lastMove = lastMove.then(attempt, attempt));
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const {
    tree,
    tree: { revision },
  } = game;
  game.at = tree[way](game.at);
  if (tree.revision !== revision) save();
}

export const promote = () => edit((tree) => tree.promote(game.at));

export function removeMove() {
  if (game.at === ROOT) return;
  edit((tree) => {
    tree.remove(game.at);
    return currentNode().parent;
  });
}

/** The child that each node was last left by, so that going back and forth stays in one line.
 * @type {WeakMap<Tree, Map<number, number>>} */
const trails = new WeakMap();

/** Goes that many moves on, or back. @param {number} by */
export function step(by) {
  const { tree } = game;
  const trail = trails.get(tree) ?? new Map();
  trails.set(tree, trail);
  let { at } = game;
  if (by === Infinity) return goTo(tree.lineThrough(at).at(-1) ?? ROOT);
  for (; by < 0 && at !== ROOT; by++) (trail.set(tree.nodes[at].parent, at), (at = tree.nodes[at].parent));
  for (; by > 0 && tree.nodes[at].children.length; by--) {
    at = tree.nodes[at].children.find((child) => child === trail.get(at)) ?? tree.nodes[at].children[0];
  }
  goTo(at);
}

/** Goes to another move in place of the last. @param {1 | -1} by */
export function switchVariation(by) {
  if (game.at === ROOT) return;
  const siblings = game.tree.nodes[currentNode().parent].children;
  goTo(siblings[(siblings.indexOf(game.at) + by + siblings.length) % siblings.length]);
}
