// A second try at each of a player's mistakes.

import { isFault, percent } from "../board/chart.js";
import { sceneOf } from "../board/scene.js";
import { cancelJob, runJob } from "../engine/job.js";
import { game } from "../game/current.js";
import { extended, isTaken } from "../game/line.js";
import { settings } from "../settings.js";
import { t } from "../text/language.js";
import { moveText } from "../text/words.js";
import { button, primary, row } from "../ui/controls.js";
import { activityHeading, beginActivity, endActivity, prompt } from "./mode.js";

/** @param {Review} review @param {MoveReview[]} mistakes */
export function beginRetry(review, mistakes) {
  const { start } = game.tree.header;
  let index = 0;
  /** The user's move, and its review once that has come. @type {{move: Move, found: MoveReview | null} | null} */
  let tried = null;

  const mistake = () => mistakes[index];
  const line = () => ({ start, moves: review.moves.slice(0, mistake().number - 1).map(({ move }) => move) });
  const isSolved = () => Boolean(tried?.found && !isFault(tried.found));

  /** @param {Move} move */
  async function pick(move) {
    if (isTaken(line(), move)) return;
    cancelJob();
    const { best, best_win_rate, best_mate } = mistake();
    /** @type {MoveReview} */
    const asBest = { ...mistake(), verdict: "best", win_rate: best_win_rate, mate: best_mate };
    const own = (tried = { move, found: move === best ? asBest : move === mistake().move ? mistake() : null });
    own.found ??=
      (await runJob("judge", { line: extended(line(), [move]), time_ms: settings.reviewMs }))?.moves[0] ?? null;
  }

  function next() {
    cancelJob();
    tried = null;
    if (index + 1 < mistakes.length) index += 1;
    else endActivity();
  }

  function feedback() {
    if (!tried) return prompt(t("retryTask", { color: t(mistake().color), move: moveText(mistake().move) }));
    if (!tried.found) return prompt(t("checking"));
    const values = { move: moveText(tried.move), rate: percent(tried.found.win_rate, tried.found.mate) };
    return isSolved() ? prompt(t("retryRight", values), "right") : prompt(t("retryWrong", values), "wrong");
  }

  beginActivity({
    pick,
    back: () => (tried = null),
    hand: () => (isSolved() ? null : mistake().color),
    scene() {
      const scene = sceneOf(extended(line(), tried ? [tried.move] : []), { hasThreats: false });
      if (tried?.found && isFault(tried.found)) scene.badge = { point: tried.move, verdict: tried.found.verdict };
      return { ...scene, hints: [{ point: mistake().move, text: "?", tone: "bad" }] };
    },
    panel: () => [
      activityHeading(`${t("retry")} ${index + 1} / ${mistakes.length}`),
      feedback(),
      row(
        (isSolved() ? primary : button)(t(index + 1 < mistakes.length ? "next" : "done"), next),
        !isSolved() && button(t("showAnswer"), () => pick(mistake().best)),
      ),
    ],
  });
}
