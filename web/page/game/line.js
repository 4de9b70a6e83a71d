// Lines of play. That the colours alternate is how a record is written, and all that is known here.

/** @param {Color} color @returns {Color} */
export const opponent = (color) => (color === "black" ? "white" : "black");

/** Who makes the move with that number, from 1. @param {Start} start @param {number} number */
export const mover = (start, number) => (number % 2 ? start.to_move : opponent(start.to_move));

/** @param {Line} line */
export const toMove = (line) => mover(line.start, line.moves.length + 1);

/** @param {Line} line @param {Move[]} moves @returns {Line} */
export const extended = (line, moves) => ({ start: line.start, moves: [...line.moves, ...moves] });

/** @param {Line} line @param {string} point */
export const isTaken = ({ start, moves }, point) =>
  point !== "pass" && [start.black, start.white, moves].some((points) => points.includes(point));

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} rule @param {[number, number]} size @returns {Start} */
export const emptyStart = (rule, size) => ({ rule, size, black: [], white: [], to_move: "black" });
