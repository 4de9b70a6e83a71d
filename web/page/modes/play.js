// The Play tab: the players, their clocks, and what is to be done.

import { sceneOf, treeScene } from "../board/scene.js";
import { engine } from "../engine/channels.js";
import { currentJob, stopJob } from "../engine/job.js";
import { referee } from "../engine/referee.js";
import { game, play } from "../game/current.js";
import { isTaken, mover, toMove } from "../game/line.js";
import { command, isPersonsTurn, keepGoing, leaveGame, spend, spentMs } from "../game/playing.js";
import { t, translated } from "../text/language.js";
import { endingText, moveText, openingRuleText } from "../text/words.js";
import { button, primary, remark, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/notices.js";
import { redraw } from "../ui/redraw.js";
import { IN_TREE } from "./in-tree.js";
import { currentActivity, openTab, prompt, tab } from "./mode.js";
import { choices, openingMarks, stepsText, tasks } from "./opening-guide.js";
import { playForm, startGame } from "./play-form.js";
import { startReview } from "./review.js";

const TICK_MS = 100;

let lastTick = performance.now();
// The clocks run only while the game is on the board, and a move can be made.
setInterval(() => {
  const [passed, { played }] = [performance.now() - lastTick, game];
  lastTick += passed;
  if (tab !== "play" || currentActivity() || engine.failure !== null) return;
  if (played?.actor == null || played.seats[played.actor].left_ms === null) return;
  const before = reading(leftMs(played, played.actor));
  spend(passed);
  if (before !== reading(leftMs(played, played.actor))) redraw();
}, TICK_MS);

/** @param {Played} played @param {number} seat */
const leftMs = ({ seats, actor }, seat) => Math.max((seats[seat].left_ms ?? 0) - (seat === actor ? spentMs() : 0), 0);

/** Rounded up, so that a clock shows zero only when it has run out. @param {number} ms */
function reading(ms) {
  if (ms < 9900) return `0:0${(Math.ceil(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

let lastAct = Promise.resolve();

/** Takes a step for the person whose turn it is. Quick clicks keep their order. @param {string} words */
function act(words) {
  async function attempt() {
    const { played } = game;
    if (!played || !isPersonsTurn(played) || isTaken(played.line, words)) return;
    const open = played.opening?.steps.flatMap((step) => [...step.points, ...step.words]);
    if (open && !open.includes(words)) return tell(t("notAllowed", { move: moveText(words) }));
    const foul = (await referee.ask(played.line)).fouls.find(([point]) => point === words);
    if (foul && toMove(played.line) === "black")
      return tell(t("forbidden", { move: words, foul: translated(foul[1]) }));
    await command({ act: words });
  }
  return (lastAct = lastAct.then(attempt, attempt));
}

async function offerDraw() {
  if ((await command("draw"))?.actor != null) tell(t("drawDeclined"));
}

/** @param {Played} played @param {number} seat */
function plate(played, seat) {
  const { color, is_person, left_ms } = played.seats[seat];
  const name = !is_person
    ? `Nacre · ${t("level", { level: played.level })}`
    : played.seats.every((each) => each.is_person)
      ? t("playerNumber", { number: seat + 1 })
      : t("you");
  const left = leftMs(played, seat);
  return h(
    "div",
    { class: `plate ${played.actor === seat ? "active" : ""}` },
    h("span", { class: `player ${color}` }, name, h("span", { class: "unseen" }, ` (${t(color)})`)),
    left_ms !== null && h("span", { class: `clock ${left < 10_000 ? "low" : ""}`, role: "timer" }, reading(left)),
  );
}

/** @param {Played} played @param {number} actor */
function turn(played, actor) {
  const { opening, seats, hint, done } = played;
  const isOwn = isPersonsTurn(played);
  return [
    prompt(!isOwn ? t("thinking") : opening ? tasks(played, opening) : t(`${seats[actor].color}ToMove`)),
    h(
      "div",
      { class: "stack" },
      isOwn && opening && choices(opening, seats[actor].color, act),
      opening &&
        remark([
          openingRuleText(opening.rule),
          opening.declared && ` · ${t("did-declare", { value: opening.declared })}`,
        ]),
      h(
        "p",
        { class: "remark", "aria-live": "polite" },
        hint.length ? `${t("hint")}: ${stepsText(hint)}` : done.length ? `${t("lastStep")}: ${stepsText(done)}` : "",
      ),
    ),
    row(
      button(t("takeBack"), () => command("undo")),
      isOwn
        ? button(t("hint"), () => command("hint"), { disabled: Boolean(currentJob()) })
        : button(t("moveNow"), stopJob),
      button(t("pass"), () => act("pass"), { disabled: !isOwn || Boolean(opening) }),
      button(t("offerDraw"), offerDraw, { disabled: !isOwn }),
      button(t("resign"), () => command("resign")),
      button(t("newGame"), leaveGame),
    ),
  ];
}

/** @param {Played} played */
function ending({ header: { result }, line }) {
  function review() {
    openTab("review");
    return startReview();
  }
  return [
    result && prompt(endingText({ ...result, by: result.by ?? referee.get(line)?.outcome?.by ?? null }), "right"),
    row(
      primary(t("playAgain"), startGame),
      button(t("reviewGame"), review, { disabled: !line.moves.length }),
      button(t("takeBack"), () => command("undo")),
      button(t("newGame"), leaveGame),
    ),
  ];
}

/** @type {import("./mode.js").Mode} */
export const playMode = {
  afterDrawing: keepGoing,
  pick: (move) => (game.played ? act(move) : play(move)),
  hand: () =>
    !game.played
      ? IN_TREE.hand()
      : isPersonsTurn(game.played) && (game.played.opening?.steps.some(({ points }) => points.length) ?? true)
        ? toMove(game.played.line)
        : null,
  scene() {
    const { played } = game;
    if (!played) return treeScene();
    const scene = sceneOf(played.line, { hasThreats: false });
    const marks = played.opening && openingMarks(played, played.opening, isPersonsTurn(played));
    const hinted = played.hint.map((step) => step.split(" ").at(-1) ?? "").filter((word) => /^[a-z]\d+$/.test(word));
    return {
      ...scene,
      zone: marks?.zone,
      stones: [...scene.stones, ...(marks?.stones ?? [])],
      hints: hinted.map((point) => ({ point, text: "!", tone: "best" })),
    };
  },
  panel() {
    const { played } = game;
    if (!played) return playForm();
    const { start, moves } = played.line;
    return [
      h(
        "div",
        { class: "plates" },
        played.seats.map((_, seat) => plate(played, seat)),
      ),
      played.actor === null ? ending(played) : turn(played, played.actor),
      h(
        "ol",
        { class: "score-sheet", "aria-label": t("moves") },
        moves.map((move, index) =>
          h("li", { class: `point ${mover(start, index + 1)}` }, h("small", {}, index + 1), moveText(move)),
        ),
      ),
    ];
  },
};
