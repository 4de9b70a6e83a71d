// Draws the reviews in #data. Text from a game file only ever becomes a text node.

import { changeOf, chart, isFault, percent } from "../../../web/page/board/chart.js";
import { FAULTS, boardPicture } from "../../../web/page/board/picture.js";
import { h, render } from "../../../web/page/ui/dom.js";

/**
 * @typedef {Review & {black: string, white: string, source: string | null, details: string[], rule: string,
 *   size: [number, number], opening: NamedOpening | null, result: string | null, summary: string,
 *   set_up: string[][], ending: string[], marks: {fouls: string[], five: string[], comment: string}[]}} Game
 * @typedef {{name: string, after: number, moves: string[]}} Line  Leaves the game after that many moves.
 * @typedef {{at: number, kind: string, title: string, color: Color, change: string}} Moment
 */

/** @type {Record<string, string>} */
const NAMES = {
  black: "Black",
  white: "White",
  best: "Best",
  good: "Good",
  opening: "Opening",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder",
  "missed-win": "Missed win",
  foul: "Foul",
  win: "Forced win begins",
};

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent ?? "");
let game = games[0];
/** How many of the game's moves have been made. */
let at = 0;
/** The line on the board in place of the game, and how much of it. @type {{line: Line, steps: number} | null} */
let shown = null;
let hasNumbers = true;

// Building blocks

/** @param {() => void} onclick @param {Record<string, unknown>} props @param {import("../../../web/page/ui/dom.js").Children} children */
const button = (onclick, props, ...children) => h("button", { onclick, ...props }, children);

/** Sets off the points in a text of ours, since most faces make l10 look like I10. @param {string} text */
const withPoints = (text) =>
  text.split(/\b([a-z]\d+)\b/).map((part, index) => (index % 2 ? h("span", { class: "point" }, part) : part));

/** Scrolls a list, but never the page, to one of its items. @param {HTMLElement} list */
function revealCurrent(list) {
  const item = list.querySelector("[aria-current=true]");
  if (!(item instanceof HTMLElement)) return;
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
}

// The game

/** Who makes the move with that number, in any line. @param {number} number @returns {Color} */
const mover = (number) => ((number % 2 === 1) === (game.moves[0].color === "black") ? "black" : "white");

/** The better line where there was one, and the best play from here. @returns {Line[]} */
function lines() {
  const move = game.moves[at - 1];
  const sequel = { name: "What follows", after: at, moves: game.moves[at]?.line ?? game.ending };
  const better = move && { name: isFault(move) ? "Better line" : "Best line", after: at - 1, moves: move.line };
  const hasBetter = move && move.best !== move.move && !move.in_opening;
  return (hasBetter ? [better, sequel] : [sequel]).filter((line) => line.moves.length);
}

/** The faults and the start of the forced win, in order. @returns {Moment[]} */
function moments() {
  /** @type {Moment[]} */
  const found = game.moves.filter(isFault).map((move) => ({
    at: move.number,
    kind: move.verdict,
    title: `${move.number}. ${move.move}`,
    color: move.color,
    change: changeOf(move),
  }));
  if (game.forced_win) {
    const { number, line, winner } = game.forced_win;
    // A game that was resigned ends before it.
    const at = Math.min(number, game.moves.length);
    found.push({ at, kind: "win", title: `${number}. ${line[0]}`, color: winner, change: "" });
  }
  return found.sort((one, other) => one.at - other.at);
}

// Drawing

function gameMarks() {
  const { fouls, five } = game.marks[at];
  const move = game.moves[at - 1];
  const fault = move && isFault(move) ? move : undefined;
  return {
    fouls,
    ringed: five.length || !move ? five : [move.move],
    badge: fault && { point: fault.move, verdict: fault.verdict },
    better: fault?.best === fault?.move ? undefined : fault?.best,
  };
}

function drawBoard() {
  const played = game.moves.slice(0, shown ? shown.line.after : at);
  const line = shown ? shown.line.moves.slice(0, shown.steps) : [];
  const stones = [
    ...game.set_up.flatMap((points, side) =>
      points.map((point) => ({ point, color: /** @type {Color} */ (side ? "white" : "black") })),
    ),
    ...played.map(({ move, color, number }) => ({
      point: move,
      color,
      number: hasNumbers && !shown ? number : undefined,
    })),
    ...line.map((point, index) => ({ point, color: mover(played.length + index + 1), number: index + 1 })),
  ];
  render(
    byId("board"),
    boardPicture({ size: game.size, stones, ...(shown ? { ringed: line.slice(0, 1) } : gameMarks()) }),
  );
  const counter = shown ? `Line ${shown.steps} / ${shown.line.moves.length}` : `${at} / ${game.moves.length}`;
  byId("counter").textContent = counter;
  byId("board").ariaLabel = `The board: ${counter}`;
  document.body.classList.toggle("in-line", shown !== null);
}

/** @param {Line} line */
function lineRow(line) {
  const steps = shown?.line.after === line.after ? shown.steps : 0;
  const step = (/** @type {string} */ point, /** @type {number} */ index) =>
    button(
      () => go(at, { line, steps: index + 1 }),
      { class: `player ${mover(line.after + index + 1)}`, "aria-current": index + 1 === steps },
      ...withPoints(point),
    );
  const isUrged = line.after < at && isFault(game.moves[line.after]);
  const toggle = button(
    () => toggleLine(line),
    { class: isUrged ? "urged" : "", "aria-pressed": steps > 0 },
    line.name,
  );
  return h("div", { class: "row" }, toggle, h("div", { class: "steps" }, ...line.moves.map(step)));
}

function drawMove() {
  const move = game.moves[at - 1];
  const verdict = move ? (move.in_opening && !isFault(move) ? "opening" : move.verdict) : "";
  byId("title").className = move ? `player ${move.color}` : "";
  render(byId("title"), withPoints(move ? `${move.number}. ${move.move}` : "Start"));
  byId("verdict").className = `verdict ${verdict}`;
  byId("verdict").textContent = NAMES[verdict] ?? "";
  render(byId("rate"), move ? [`${NAMES[move.color]} `, h("b", {}, percent(move.win_rate, move.mate))] : []);
  const remark = move ? (move.remark ?? plainRemark(move)) : `${NAMES[mover(1)]} moves first.`;
  render(byId("remark"), withPoints(remark));
  byId("comment").textContent = game.marks[at].comment;
  render(byId("lines"), lines().map(lineRow));
  // A line that is shown whole is read from its start.
  if (shown && shown.steps < shown.line.moves.length) {
    for (const steps of byId("lines").getElementsByTagName("div")) revealCurrent(steps);
  }
}

/** @param {MoveReview} move */
function plainRemark(move) {
  if (move.in_opening) return "Part of the opening, and not judged.";
  return move.verdict === "best" ? "Nacre finds nothing better." : `Sound, though Nacre prefers ${move.best}.`;
}

function drawLists() {
  render(byId("summary"), withPoints(game.summary.replaceAll(". ", ".\n")));
  render(
    byId("moments"),
    moments().map(({ at: number, kind, title, color, change }) =>
      h(
        "li",
        {},
        button(
          () => {
            go(number);
            byId("board").scrollIntoView({ block: "nearest" });
          },
          { class: kind, "aria-current": number === at },
          h("span", { class: `player ${color}` }, ...withPoints(title)),
          h("span", { class: "name" }, NAMES[kind]),
          h("span", { class: "change" }, change),
        ),
      ),
    ),
  );
  const entry = (/** @type {MoveReview} */ move) =>
    button(
      () => go(move.number),
      { class: isFault(move) ? `fault ${move.verdict}` : "", "aria-current": move.number === at },
      h("small", {}, String(move.number)),
      ...withPoints(move.move),
      FAULTS[move.verdict]?.[0],
    );
  const turns = game.moves.filter((move) => move.number % 2 === 1);
  render(
    byId("moves"),
    turns.map(({ number }) => h("li", {}, ...game.moves.slice(number - 1, number + 1).map(entry))),
  );
}

/** @param {Game} game */
const title = (game) =>
  game.black || game.white ? `${game.black || "Black"} – ${game.white || "White"}` : (game.source ?? "Game");

// Moving about

/** @param {number} number @param {typeof shown} [line] */
function go(number, line = null) {
  at = Math.min(Math.max(number, 0), game.moves.length);
  shown = line;
  drawBoard();
  drawMove();
  render(byId("rates"), chart(game, at, "Move", go));
  drawLists();
  revealCurrent(byId("moments"));
}

/** Steps along the line if one is shown, and back into the game from its first move. @param {number} by */
function step(by) {
  if (!shown) return go(at + by);
  const steps = Math.min(shown.steps + by, shown.line.moves.length);
  go(at, steps > 0 ? { ...shown, steps } : null);
}

/** @param {Line} [line] */
function toggleLine(line) {
  go(at, line && shown?.line.after !== line.after ? { line, steps: line.moves.length } : null);
}

/** @param {1 | -1} way */
function goToMoment(way) {
  const ahead = moments()
    .map((moment) => moment.at)
    .filter((number) => way * (number - at) > 0);
  go(ahead.at(way > 0 ? 0 : -1) ?? at);
}

function toggleNumbers() {
  hasNumbers = !hasNumbers;
  byId("numbers").ariaPressed = String(hasNumbers);
  drawBoard();
}

/** Opens a game where it was decided. @param {number} index */
function open(index) {
  game = games[index];
  document.title = `${title(game)} · Nacre review`;
  byId("black").textContent = game.black || "Black";
  byId("white").textContent = game.white || "White";
  const opening = game.opening && `${game.opening.name} (${game.opening.code})`;
  const details = [game.result, `${game.rule} ${game.size.join("×")}`, opening, ...game.details];
  byId("details").textContent = details.filter(Boolean).join(" · ");
  go(game.turning_point ?? game.moves.length);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => go(0),
  End: () => go(Infinity),
  "[": () => goToMoment(-1),
  "]": () => goToMoment(1),
  b: () => toggleLine(lines()[0]),
  n: toggleNumbers,
  Escape: () => go(at),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (!action || isShortcut || event.target === byId("games")) return;
  event.preventDefault();
  action();
});
for (const [id, key] of Object.entries({
  first: "Home",
  back: "ArrowLeft",
  forward: "ArrowRight",
  last: "End",
  numbers: "n",
})) {
  byId(id).addEventListener("click", KEYS[key]);
}

// A click on the marked better point shows its line; any other steps, by the half of the board.
byId("board").addEventListener("click", (event) => {
  const { left, width } = byId("board").getBoundingClientRect();
  if (event.target instanceof Element && event.target.closest(".better")) toggleLine(lines()[0]);
  else step(event.clientX < left + width / 2 ? -1 : 1);
});

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

const picker = /** @type {HTMLSelectElement} */ (byId("games"));
picker.hidden = games.length < 2;
render(
  picker,
  games.map((game, index) => h("option", { title: game.source ?? "" }, `${index + 1}. ${title(game)}`)),
);
picker.addEventListener("change", () => open(picker.selectedIndex));
open(0);
