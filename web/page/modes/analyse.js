// The Analyse tab: the engine's best moves, on the board and as lines.

import { isPreviewing, moveButtons, previewing } from "../board/preview.js";
import { treeScene } from "../board/scene.js";
import { analysisOf, isAnalysing } from "../engine/analysis.js";
import { referee } from "../engine/referee.js";
import { currentLine, play, playLine } from "../game/current.js";
import { isSame, toMove } from "../game/line.js";
import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { compact, endingText, moveText, shortValue, valueText } from "../text/words.js";
import { button, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { annotate, isAnnotating, notesEditor } from "./annotate.js";
import { IN_TREE } from "./in-tree.js";
import { prompt } from "./mode.js";

/** The lines stand still while one is being looked at. @type {{line: Line, analysis: Analysis | null} | null} */
let listed = null;

/** By the win rate that a move gives away. @param {Value} value @param {Value} best */
export function toneOf(value, best) {
  const cost = best.win_rate - value.win_rate;
  if (value.win_rate === 0 || cost >= 0.2) return "bad";
  return cost === 0 && value.mate === best.mate ? "best" : cost < 0.07 ? "good" : "doubtful";
}

export function playBestMove() {
  const best = analysisOf(currentLine())?.lines[0];
  if (best) playLine([best.move]);
}

/** @param {Line} line @param {Analysis | null} analysis */
function engineLines(line, analysis) {
  const lines = analysis?.lines ?? [];
  const entry = (/** @type {Analysis["lines"][0]} */ each) =>
    h(
      "li",
      previewing(line, each.pv),
      button(valueText(each), () => playLine([each.move]), {
        class: `value ${toneOf(each, lines[0])}`,
        title: each.draw_rate ? t("drawRate", { rate: `${Math.round(100 * each.draw_rate)}%` }) : null,
        "aria-label": `${moveText(each.move)}, ${valueText(each)}: ${each.pv.join(" ")}`,
        ...previewing(line, each.pv),
      }),
      moveButtons(line, each.pv, playLine),
    );
  return h(
    "ol",
    { class: "lines", style: `--count: ${settings.lines}`, "aria-label": t("bestMoves") },
    lines.map(entry),
  );
}

function panel() {
  const line = currentLine();
  if (!isPreviewing() || !isSame(listed?.line, line)) listed = { line, analysis: analysisOf(line) };
  const [analysis, outcome] = [analysisOf(line), referee.get(line)?.outcome];
  const speed = analysis && compact(Math.round((1000 * analysis.nodes) / Math.max(analysis.time_ms, 1)));
  return [
    h(
      "div",
      { class: `engine ${isAnalysing() ? "busy" : ""}` },
      toggle(t("engine"), "engine"),
      h("span", { class: "faint" }, analysis && !outcome && t("searchFacts", { depth: analysis.depth, speed })),
      !outcome && h("span", { class: `player ${toMove(line)}` }, t(`${toMove(line)}ToMove`)),
    ),
    outcome
      ? h(
          "div",
          { class: "lines", style: `--count: ${settings.engine ? settings.lines : 1}` },
          prompt(endingText(outcome)),
        )
      : settings.engine && engineLines(line, listed?.analysis ?? null),
  ];
}

/** @type {import("./mode.js").Mode} */
export const analyseMode = {
  ...IN_TREE,
  isAnalysed: true,
  panel,
  footer: notesEditor,
  scene() {
    const lines = (settings.hints && analysisOf(currentLine())?.lines) || [];
    return {
      ...treeScene(),
      hints: lines.map((each) => ({ point: each.move, text: shortValue(each), tone: toneOf(each, lines[0]) })),
    };
  },
  hand: () => (isAnnotating() ? null : IN_TREE.hand()),
  pick: (move) => (isAnnotating() ? annotate(move) : play(move)),
};
