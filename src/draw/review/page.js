// @ts-check
// Draws the reviews in #data. Text from a game file only ever becomes a text node.

/**
 * @typedef {"black" | "white"} Color
 * @typedef {{number: number, color: Color, move: string, verdict: string, win_rate: number,
 *   black_win_rate: number, mate: number | null, best: string, best_win_rate: number,
 *   best_mate: number | null, line: string[], in_opening: boolean, remark: string | null}} Move
 * @typedef {{black: string, white: string, source: string | null, details: string[], rule: string,
 *   size: number[], opening: {code: string, name: string} | null, result: string | null,
 *   summary: string, turning_point: number | null, board: string, set_up: string[][],
 *   forced_win: {winner: Color, number: number, line: string[]} | null, moves: Move[],
 *   ending: string[], marks: {fouls: string[], five: string[], comment: string}[]}} Game
 * @typedef {{name: string, after: number, moves: string[]}} Line  Leaves the game after that many moves.
 * @typedef {{at: number, kind: string, title: string, color: Color, change: string}} Moment
 */

/** From one line of the board to the next, in the SVG's units. */
const PITCH = 40;
/** @type {Record<string, string>} */
const NAMES = {
  black: "Black", white: "White", best: "Best", good: "Good", opening: "Opening",
  inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder", "missed-win": "Missed win",
  foul: "Foul", win: "Forced win begins",
};
/** The verdicts that are faults, with their signs. @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", "missed-win": "?", foul: "×" };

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

/** @param {Element} element @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @typedef {(tag: string, attributes?: Record<string, unknown>, ...children: (Node | string)[]) => Element} Maker */
/** @type {Maker} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
/** @type {Maker} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {() => void} action @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
function button(action, attributes, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/** Sets off the points in a text of ours, since most faces make l10 look like I10. @param {string} text */
const withPoints = (text) =>
  text.split(/\b([a-z]\d+)\b/).map((part, index) => (index % 2 ? html("span", { class: "point" }, part) : part));

/** Rounding must not pass an estimate off as a certainty. @param {number} rate @param {number | null} mate */
const percent = (rate, mate) => `${Math.round(100 * (mate ? rate : Math.min(Math.max(rate, 0.01), 0.99)))}%`;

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
/** @param {Move} move */
const isFault = (move) => move.verdict in SIGNS;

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
  const found = game.moves.filter(isFault).map((move) => ({
    at: move.number, kind: move.verdict, title: `${move.number}. ${move.move}`, color: move.color,
    change: move.best_win_rate === move.win_rate ? ""
      : `${percent(move.best_win_rate, move.best_mate)} → ${percent(move.win_rate, move.mate)}`,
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

/** @param {string} point @param {string} kind @param {Node[]} children */
function onPoint(point, kind, ...children) {
  if (point === "pass") return svg("g");
  const [x, y] = [point.charCodeAt(0) - "a".charCodeAt(0), 1 - Number(point.slice(1))];
  const transform = `translate(${x * PITCH} ${y * PITCH})`;
  return svg("g", { class: kind, transform, "data-point": point }, ...children);
}

/** @param {string} point @param {Color} color @param {number} [number] */
function stone(point, color, number) {
  const label = number ? [svg("text", { dy: ".35em" }, String(number))] : [];
  const kind = `stone ${color} ${(number ?? 0) > 99 ? "long" : ""}`;
  return onPoint(point, kind, svg("use", { href: `#${color}-stone` }), ...label);
}

/** @param {string} point @param {string} [kind] */
const ring = (point, kind = "") => onPoint(point, "", svg("circle", { class: `ring ${kind}`, r: 17.6 }));

function gameMarks() {
  const { fouls, five } = game.marks[at];
  const move = game.moves[at - 1];
  const marks = fouls.map((point) => onPoint(point, "forbidden", svg("use", { href: "#foul-mark" })));
  marks.push(...(five.length || !move ? five : [move.move]).map((point) => ring(point)));
  if (move && isFault(move)) {
    if (move.best !== move.move) marks.push(onPoint(move.best, "better", svg("circle", { r: 16 })));
    const badge = svg("g", { transform: "translate(16 -16)" },
      svg("circle", { r: 11 }), svg("text", { dy: ".36em" }, SIGNS[move.verdict]));
    marks.push(onPoint(move.move, `badge ${move.verdict}`, badge));
  }
  return marks;
}

function drawBoard() {
  const played = game.moves.slice(0, shown ? shown.line.after : at);
  const line = shown ? shown.line.moves.slice(0, shown.steps) : [];
  const parts = [
    ...game.set_up.flatMap((points, side) => points.map((point) => stone(point, side ? "white" : "black"))),
    ...played.map((move) => stone(move.move, move.color, hasNumbers && !shown ? move.number : undefined)),
    ...line.map((point, index) => stone(point, mover(played.length + index + 1), index + 1)),
    ...(shown ? [ring(line[0], "line")] : gameMarks()),
  ];
  byId("stones").replaceChildren(...parts);
  const counter = shown ? `Line ${shown.steps} / ${shown.line.moves.length}` : `${at} / ${game.moves.length}`;
  byId("counter").textContent = counter;
  byId("board").ariaLabel = `The board: ${counter}`;
  document.body.classList.toggle("in-line", shown !== null);
}

/** @param {Line} line */
function lineRow(line) {
  const steps = shown?.line.after === line.after ? shown.steps : 0;
  const step = (/** @type {string} */ point, /** @type {number} */ index) => button(
    () => go(at, { line, steps: index + 1 }),
    { class: `player ${mover(line.after + index + 1)}`, "aria-current": index + 1 === steps }, ...withPoints(point));
  const isUrged = line.after < at && isFault(game.moves[line.after]);
  const toggle = button(() => toggleLine(line), { class: isUrged ? "urged" : "", "aria-pressed": steps > 0 }, line.name);
  return html("div", { class: "row" }, toggle, html("div", { class: "steps" }, ...line.moves.map(step)));
}

function drawMove() {
  const move = game.moves[at - 1];
  const verdict = move ? (move.in_opening && !isFault(move) ? "opening" : move.verdict) : "";
  byId("title").className = move ? `player ${move.color}` : "";
  byId("title").replaceChildren(...withPoints(move ? `${move.number}. ${move.move}` : "Start"));
  byId("verdict").className = verdict;
  byId("verdict").textContent = NAMES[verdict] ?? "";
  byId("rate").replaceChildren(...(move ? [`${NAMES[move.color]} `, html("b", {}, percent(move.win_rate, move.mate))] : []));
  const remark = move ? (move.remark ?? plainRemark(move)) : `${NAMES[mover(1)]} moves first.`;
  byId("remark").replaceChildren(...withPoints(remark));
  byId("comment").textContent = game.marks[at].comment;
  // The rows are made anew, so the keyboard's place among them is put back.
  const buttons = () => [...byId("lines").querySelectorAll("button")];
  const focused = buttons().findIndex((it) => it.matches(":focus-visible"));
  byId("lines").replaceChildren(...lines().map(lineRow));
  buttons()[focused]?.focus();
  // A line that is shown whole is read from its start.
  if (shown && shown.steps < shown.line.moves.length) {
    for (const steps of byId("lines").getElementsByTagName("div")) revealCurrent(steps);
  }
}

/** @param {Move} move */
function plainRemark(move) {
  if (move.in_opening) return "Part of the opening, and not judged.";
  return move.verdict === "best" ? "Nacre finds nothing better." : `Sound, though Nacre prefers ${move.best}.`;
}

/** The place of a move on the chart, in hundredths of its width. @param {number} number */
const across = (number) => (100 * number) / game.moves.length;

function drawChart() {
  const [first] = game.moves;
  const start = first.color === "black" ? first.best_win_rate : 1 - first.best_win_rate;
  const rates = [start, ...game.moves.map((move) => move.black_win_rate)].map((rate) => 100 * rate);
  byId("area").setAttribute("d", `M0 100${rates.map((rate, number) => `L${across(number)} ${100 - rate}`).join("")}V100Z`);
  byId("pins").replaceChildren(...moments().map(({ at, kind, title }) =>
    html("i", { class: kind, title: `${title}: ${NAMES[kind]}`, style: `left: ${across(at)}%; bottom: ${rates[at]}%` })));
  const gap = [1, 2, 5, 10, 20, 50].find((gap) => game.moves.length <= 10 * gap) ?? 100;
  const ticks = game.moves.filter((move) => move.number % gap === 0);
  byId("axis").replaceChildren(...ticks.map(({ number }) => html("span", { style: `left: ${across(number)}%` }, String(number))));
  byId("chart").ariaValueMax = String(game.moves.length);
}

function drawLists() {
  byId("summary").replaceChildren(...withPoints(game.summary.replaceAll(". ", ".\n")));
  byId("moments").replaceChildren(...moments().map(({ at, kind, title, color, change }) =>
    html("li", {}, button(() => { go(at); byId("board").scrollIntoView({ block: "nearest" }); }, { class: kind, "data-at": at },
      html("span", { class: `player ${color}` }, ...withPoints(title)),
      html("span", { class: "name" }, NAMES[kind]),
      html("span", { class: "change" }, change)))));
  const entry = (/** @type {Move} */ move) => button(
    () => go(move.number), { class: isFault(move) ? `fault ${move.verdict}` : "", "data-at": move.number },
    html("small", {}, String(move.number)), ...withPoints(move.move), SIGNS[move.verdict] ?? "");
  const turns = game.moves.filter((move) => move.number % 2 === 1);
  byId("moves").replaceChildren(...turns.map(({ number }) => html("li", {}, ...game.moves.slice(number - 1, number + 1).map(entry))));
}

/** @param {Game} game */
const title = (game) => (game.black || game.white ? `${game.black || "Black"} – ${game.white || "White"}` : game.source ?? "Game");

// Moving about

/** @param {number} number @param {typeof shown} [line] */
function go(number, line = null) {
  at = Math.min(Math.max(number, 0), game.moves.length);
  shown = line;
  drawBoard();
  drawMove();
  byId("cursor").style.left = `${across(at)}%`;
  byId("chart").ariaValueNow = String(at);
  for (const entry of document.querySelectorAll("[data-at]")) {
    entry.ariaCurrent = String(entry.getAttribute("data-at") === String(at));
  }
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
  const ahead = moments().map((moment) => moment.at).filter((number) => way * (number - at) > 0);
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
  byId("board").innerHTML = game.board;
  byId("board").firstElementChild?.append(svg("g", { id: "stones" }));
  drawChart();
  drawLists();
  go(game.turning_point ?? game.moves.length);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => step(-1), ArrowRight: () => step(1), Home: () => go(0), End: () => go(Infinity),
  "[": () => goToMoment(-1), "]": () => goToMoment(1),
  b: () => toggleLine(lines()[0]), n: toggleNumbers, Escape: () => go(at),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (!action || isShortcut || event.target === byId("games")) return;
  event.preventDefault();
  action();
});
for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End", numbers: "n" })) {
  byId(id).addEventListener("click", KEYS[key]);
}

// A click on the marked better point shows its line; any other steps, by the half of the board.
byId("board").addEventListener("click", (event) => {
  const { left, width } = byId("board").getBoundingClientRect();
  if (event.target instanceof Element && event.target.closest(".better")) toggleLine(lines()[0]);
  else step(event.clientX < left + width / 2 ? -1 : 1);
});

/** @param {PointerEvent} event */
function scrub(event) {
  const { left, width } = byId("chart").getBoundingClientRect();
  if (event.buttons === 1) go(Math.round(((event.clientX - left) / width) * game.moves.length));
}
byId("chart").addEventListener("pointermove", scrub);
byId("chart").addEventListener("pointerdown", (event) => {
  byId("chart").setPointerCapture(event.pointerId);
  scrub(event);
});

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

const picker = /** @type {HTMLSelectElement} */ (byId("games"));
picker.hidden = games.length < 2;
picker.append(...games.map((game, index) => html("option", { title: game.source ?? "" }, `${index + 1}. ${title(game)}`)));
picker.addEventListener("change", () => open(picker.selectedIndex));
open(0);
