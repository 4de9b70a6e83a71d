// Playing against a proof: the user tries any defence, and the proof answers it.

import { sceneOf } from "../board/scene.js";
import { search } from "../engine/channels.js";
import { referee } from "../engine/referee.js";
import { playLine } from "../game/current.js";
import { extended, isTaken, opponent, toMove } from "../game/line.js";
import { download } from "../game/transfer.js";
import { t } from "../text/language.js";
import { endingText, moveText } from "../text/words.js";
import { button, remark, row } from "../ui/controls.js";
import { activityHeading, beginActivity, openTab, prompt } from "./mode.js";

export const saveProof = async () => download(new Blob([await search.ask("proof", {})]), "proof.sgf");

/** @param {Line} won The position of the engine's last proof. */
export async function beginProof(won) {
  const defender = opponent(toMove(won));
  let reached = await search.ask("follow", { defences: [] });
  const line = () => extended(won, reached.moves);
  const tried = () => reached.moves.filter((_, index) => index % 2);
  const outcome = () => referee.get(line())?.outcome;
  const follow = async (/** @type {Move[]} */ defences) => (reached = await search.ask("follow", { defences }));

  /** @param {Move} move */
  async function pick(move) {
    if (!isTaken(line(), move) && !(await referee.ask(line())).outcome) await follow([...tried(), move]);
  }
  const back = () => follow(tried().slice(0, -1));
  function keep() {
    playLine(reached.moves);
    openTab("analyse");
  }

  beginActivity({
    pick,
    back,
    hand: () => (outcome() ? null : defender),
    scene: () => ({
      ...sceneOf(line(), { from: won.moves.length }),
      hints: reached.defences.map((point, index) => ({ point, text: "?", tone: index ? "plain" : "good" })),
    }),
    panel() {
      const ending = outcome();
      const values = { color: t(toMove(won)), move: moveText(reached.moves.at(-1) ?? "") };
      return [
        activityHeading(t("playProof")),
        ending ? prompt(endingText(ending), "right") : prompt(t("proofTask", values)),
        remark(t("proofHelp")),
        row(
          button(t("takeBack"), back, { disabled: !tried().length }),
          button(t("pass"), () => pick("pass"), { disabled: Boolean(ending) }),
          button(t("addToGame"), keep),
        ),
      ];
    },
  });
}
