// A game against Nacre. The engine is its arbiter; this sends it commands and keeps the time between them.

import { engine, rules } from "../engine/channels.js";
import { cancelJob, runJob } from "../engine/job.js";
import { begin, edit, game, save } from "./current.js";
import { ROOT, Tree } from "./tree.js";

/** A reply that comes sooner is hard to see. */
const LEAST_THINKING_MS = 250;
const KEY = "nacre.spent";

/** The time that has passed in the present turn, and the state of the game that it counts from. */
let turn = JSON.parse(sessionStorage.getItem(KEY) ?? '{"saved": "", "ms": 0}');
/** The state that the engine was last asked to go on from, so that an error is not repeated. */
let asked = "";

export const spentMs = () => (turn.saved === game.played?.saved ? turn.ms : 0);

/** @param {number} ms */
export function spend(ms) {
  turn = { saved: game.played?.saved, ms: spentMs() + ms };
  sessionStorage.setItem(KEY, JSON.stringify(turn));
}

/** @param {Played} played */
export const isPersonsTurn = ({ actor, seats }) => actor !== null && seats[actor].is_person;

/** @param {Messages["begin"][0]} terms */
export async function beginGame(terms) {
  const played = await rules.ask("begin", terms);
  begin(Tree.ofLine(played.line));
  record(played);
}

/** The players' names. One that the user typed stays with its seat, through a swap of colours too.
 * @param {Played} played */
function namesIn({ header, seats }) {
  const names = { black: header.black, white: header.white };
  const before = game.played;
  before?.seats.forEach(({ color }, seat) => {
    const name = game.tree.header[color];
    if (name !== before.header.black && name !== before.header.white) names[seats[seat].color] = name;
  });
  return names;
}

/** Makes the game the tree's main line. @param {Played} played */
function record(played) {
  const names = namesIn(played);
  [game.played, asked, turn] = [played, "", { saved: "", ms: 0 }];
  edit((tree) => {
    const end = tree.add(ROOT, played.line.moves);
    tree.promote(end);
    tree.set(ROOT, { properties: played.properties });
    // Moves that were taken back stay, as analysis.
    const length = tree.nodes[end].children.length ? played.line.moves.length : played.header.length;
    tree.header = { ...played.header, ...names, name: tree.header.name, length };
    return end;
  });
}

/** Gives the game as it then stands, unless something else has come first. @param {Command} command */
export async function command(command) {
  const { played } = game;
  if (!played) return null;
  const body = {
    saved: played.saved,
    spent_ms: Math.round(spentMs()),
    seed: Math.floor(Math.random() * 2 ** 32),
    command,
  };
  const searches = command === "think" || command === "hint" || command === "draw";
  if (!searches) cancelJob();
  const pause = command === "think" && new Promise((resolve) => setTimeout(resolve, LEAST_THINKING_MS));
  const [next] = await Promise.all([searches ? runJob("play", body) : rules.ask("play", body), pause]);
  if (!next || game.played !== played) return null;
  record(next);
  return next;
}

/** Has Nacre take its turn, or the arbiter look at a clock that has run out. */
export function keepGoing() {
  const { played } = game;
  if (!played || played.actor === null) return;
  const isOut = spentMs() >= (played.seats[played.actor].left_ms ?? Infinity);
  const state = `${game.id} ${engine.starts} ${played.saved}`;
  if (asked === state || (isPersonsTurn(played) && !isOut)) return;
  asked = state;
  // Another job may have taken the engine away.
  command(isPersonsTurn(played) ? "look" : "think").then((next) => next ?? (asked = ""));
}

/** Leaves the game as it stands, to be analysed like any other. */
export function leaveGame() {
  cancelJob();
  game.played = null;
  save();
}
