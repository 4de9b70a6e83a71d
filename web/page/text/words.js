// Values, results and games as the page words them.

import { percent } from "../board/chart.js";
import { language, t, translated } from "./language.js";

/** @param {Value} value */
export const valueText = ({ win_rate, mate }) =>
  mate ? t(mate > 0 ? "winIn" : "lossIn", { plies: Math.abs(mate) }) : percent(win_rate, mate);

/** Short enough for a point of the board. @param {Value} value */
export const shortValue = ({ win_rate, mate }) =>
  mate ? `${mate > 0 ? "W" : "L"}${Math.abs(mate)}` : percent(win_rate, mate);

/** @param {number} count */
export const compact = (count) => count.toLocaleString(language(), { notation: "compact" });

/** @param {number} ms */
export const duration = (ms) =>
  ms < 60_000 ? t("seconds", { count: ms / 1000 }) : t("minutes", { count: ms / 60_000 });

/** @param {Ending} ending */
export const endingText = ({ winner, by }) =>
  (winner ? t(`${winner}Won`) : t("drawn")) + (by ? ` · ${t(`by-${by}`)}` : "");

/** @param {Start} start */
export const boardText = ({ rule, size }) => `${translated(rule)} ${size.join("×")}`;

/** @param {Pick<Header, "black" | "white">} header */
export const playersText = ({ black, white }) => (black || white ? `${black || "?"} – ${white || "?"}` : "");

/** @param {Header} header */
export const titleText = (header) => playersText(header) || header.name;

/** @param {Move} move */
export const moveText = (move) => (move === "pass" ? t("pass") : move);

/** `soosorv-8` as `Soosorv-8`. @param {string} name */
export const openingRuleText = (name) => (name === "rif" ? "RIF" : name[0].toUpperCase() + name.slice(1));
