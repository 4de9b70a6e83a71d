// The Solve tab: forced wins, the defences to them, and puzzles.

import { moveButtons } from "../board/preview.js";
import { treeScene } from "../board/scene.js";
import { engine } from "../engine/channels.js";
import { runJob } from "../engine/job.js";
import { currentLine, play, playLine } from "../game/current.js";
import { isSame, opponent, toMove } from "../game/line.js";
import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { duration } from "../text/words.js";
import { button, choice, jobProgress, primary, remark, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { IN_TREE } from "./in-tree.js";
import { prompt } from "./mode.js";
import { beginProof, saveProof } from "./proof.js";
import { puzzleSources } from "./puzzles.js";

const TIMES_MS = [2000, 10_000, 60_000, 600_000];

/** The engine has the proof until it solves again or restarts.
 * @type {{line: Line, starts: number, solution: Solution, proof_moves?: number | null} | null} */
let solved = null;

const found = () => (solved?.starts === engine.starts && isSame(solved.line, currentLine()) ? solved : null);

/** @param {"solve" | "defences"} kind */
async function solve(kind) {
  solved = null;
  const line = currentLine();
  const result = await runJob(kind, { line, fours_only: settings.foursOnly, time_ms: settings.solveMs });
  solved = result && { line, starts: engine.starts, ...("solution" in result ? result : { solution: result }) };
}

/** The moves that are not known to lose. @param {Solution} [solution] */
const openDefences = (solution) => (solution?.defences ?? []).filter(({ result }) => result !== "loses");

/** @param {NonNullable<typeof solved>} solved */
function winReport({ line, solution, proof_moves }) {
  const color = t(toMove(line));
  if (solution.result !== "win") return prompt(t(solution.result === "no-win" ? "noWin" : "undecided", { color }));
  return [
    prompt(
      t(solution.kind === "vcf" ? "winsByFours" : "winsByThreats", { color, plies: solution.line.length }),
      "right",
    ),
    moveButtons(line, solution.line, playLine),
    proof_moves
      ? [
          remark(t("proofChecked", { count: proof_moves })),
          row(
            primary(t("playProof"), () => beginProof(line)),
            button(t("saveProof"), saveProof),
          ),
        ]
      : null,
  ];
}

/** @param {NonNullable<typeof solved>} solved */
function defenceReport({ line, solution }) {
  const color = t(opponent(toMove(line)));
  if (solution.result === "no-win") return prompt(t("noThreat", { color }));
  const open = openDefences(solution);
  const holding = open.filter(({ result }) => result === "holds");
  return [
    prompt(
      t(holding.length ? "defencesHold" : open.length ? "undecided" : "noDefence", { color }),
      open.length ? "" : "wrong",
    ),
    row(
      holding.map(({ move, four }) =>
        button(four ? `${move} · ${t("four")}` : move, () => play(move), { class: "button point" }),
      ),
    ),
  ];
}

function panel() {
  const result = found();
  return [
    h(
      "div",
      { class: "row form" },
      choice(t("attack"), "foursOnly", [
        [false, t("byThreats")],
        [true, t("byFours")],
      ]),
      choice(
        t("timeLimit"),
        "solveMs",
        TIMES_MS.map((ms) => [ms, duration(ms)]),
      ),
    ),
    jobProgress(t("solving"), "solve", "defences") ??
      row(
        (result?.proof_moves ? button : primary)(t("findWin", { color: t(toMove(currentLine())) }), () =>
          solve("solve"),
        ),
        button(t("findDefences"), () => solve("defences")),
      ),
    h("div", { class: "stack" }, result && (result.solution.defences ? defenceReport(result) : winReport(result))),
    puzzleSources(),
  ];
}

/** @type {import("./mode.js").Mode} */
export const solveMode = {
  ...IN_TREE,
  panel,
  scene() {
    const solution = found()?.solution;
    /** @type {import("../board/picture.js").Hint[]} */
    const hints = solution?.defences
      ? openDefences(solution).map(({ move, result }) =>
          result === "holds" ? { point: move, text: "✓", tone: "good" } : { point: move, text: "?", tone: "plain" },
        )
      : (solution?.line ?? []).slice(0, 1).map((point) => ({ point, text: "!", tone: "best" }));
    return { ...treeScene(), hints };
  },
};
