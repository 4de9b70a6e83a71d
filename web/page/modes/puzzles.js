// Puzzles: the forced wins in the user's own games.

import { sceneOf } from "../board/scene.js";
import { cancelJob, currentJob, runJob } from "../engine/job.js";
import { begin, game } from "../game/current.js";
import { extended, isTaken } from "../game/line.js";
import { listGames, loadGame } from "../game/storage.js";
import { Tree } from "../game/tree.js";
import { t } from "../text/language.js";
import { button, jobProgress, primary, remark, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { activityHeading, beginActivity, endActivity, openTab, prompt } from "./mode.js";

const MOST_DIFFICULT = 5;

/** @param {Tree[]} trees */
async function findPuzzles(trees) {
  const puzzles = await runJob("puzzles", { games: trees.map((tree) => tree.lineToGame(tree.mainLine())) });
  if (puzzles?.length) beginPuzzles(puzzles);
  else if (puzzles) tell(t("noPuzzles"));
}

async function allTrees() {
  const games = await Promise.all((await listGames()).map(({ id }) => loadGame(id)));
  return games.flatMap((kept) => (kept ? [kept.tree] : []));
}

export const puzzleSources = () =>
  h(
    "section",
    { class: "stack" },
    h("h3", {}, t("puzzles")),
    jobProgress(t("findingPuzzles"), "puzzles") ??
      row(
        button(t("fromThisGame"), () => findPuzzles([game.tree])),
        button(t("fromMyGames"), async () => findPuzzles(await allTrees())),
      ),
  );

/** @param {Puzzle[]} puzzles */
function beginPuzzles(puzzles) {
  let index = 0;
  /** A winning line that begins with the moves so far. */
  let winning = puzzles[0].line;
  let made = 0;
  /** The move that is being checked, or that does not win. */
  let tried = "";
  let hasHint = false;

  /** @returns {Line} */
  function line() {
    const { rule, size, black, white, to_move } = puzzles[index];
    return { start: { rule, size, black, white, to_move }, moves: winning.slice(0, made) };
  }
  const isSolved = () => made >= winning.length;

  /** @param {Move} point */
  async function pick(point) {
    if (isSolved() || point === "pass" || isTaken(line(), point)) return;
    cancelJob();
    tried = point;
    const rest = point === winning[made] ? winning.slice(made) : await runJob("attempt", { line: line(), point });
    if (!rest) return;
    winning = [...winning.slice(0, made), ...rest];
    [made, tried, hasHint] = [made + 2, "", false];
  }

  /** @param {number} number */
  function open(number) {
    cancelJob();
    if (number === puzzles.length) return endActivity();
    [index, winning, made, tried, hasHint] = [number, puzzles[number].line, 0, "", false];
  }

  function analyse() {
    begin(Tree.ofLine(line()));
    openTab("analyse");
  }

  function feedback() {
    if (isSolved()) return prompt(t("puzzleSolved"), "right");
    if (currentJob()) return prompt(t("checking"));
    if (tried) return prompt(t("puzzleWrong", { move: tried }), "wrong");
    return made ? prompt(t("puzzleGoOn"), "right") : prompt(t("puzzleTask", { color: t(puzzles[index].to_move) }));
  }

  beginActivity({
    pick,
    back: () => open(index),
    hand: () => (isSolved() ? null : puzzles[index].to_move),
    scene: () => ({
      ...sceneOf(extended(line(), tried ? [tried] : []), { from: 0, hasThreats: false }),
      badge: tried && !currentJob() ? { point: tried, verdict: "mistake" } : undefined,
      better: hasHint ? winning[made] : undefined,
    }),
    panel() {
      const { difficulty, missed } = puzzles[index];
      return [
        activityHeading(`${t("puzzle")} ${index + 1} / ${puzzles.length}`),
        feedback(),
        remark([t("difficulty", { level: difficulty, most: MOST_DIFFICULT }), missed && ` · ${t("missedInGame")}`]),
        row(
          (isSolved() ? primary : button)(t(index + 1 < puzzles.length ? "next" : "done"), () => open(index + 1)),
          button(t("hint"), () => ([hasHint, tried] = [true, ""]), { disabled: isSolved() }),
          button(t("startAgain"), () => open(index), { disabled: !made }),
          button(t("analyse"), analyse),
        ),
      ];
    },
  });
}
