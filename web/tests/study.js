// Reviews, proofs and puzzles.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { program } from "./engines.js";
import { until } from "./user.js";

/** Black misses a five at move 9. */
const MISSED_WIN = "h8 h9 i8 i9 j8 j9 k8 k9 a1 l9";

/** @type {import("./board.test.js").Stories} */
export default {
  async "a review has a chart and verdicts, and a mistake can be tried again"(user) {
    await user.paste(MISSED_WIN);
    await user.sees(MISSED_WIN);
    await user.tab("Review");
    await user.press("Review the game");
    await user.press(/^9\. a1 Missed win/);
    await user.sees("a1", ".badge");
    await user.sees(/^(g8|l8)$/, ".better");
    await user.touch(user.page.getByRole("slider"));
    await user.sees("h8 h9 i8 i9 j8");

    await user.press("Retry: Black");
    await user.reads(".panel h2", /^Retry 1/);
    // The engine may blame earlier moves too.
    for (let left = Number((await user.text(".panel h2")).split("/")[1]); left > 1; left--) await user.press("Next");
    await user.reads(".prompt", "Black played a1. Find a better move.");
    await user.pick("b2");
    await user.reads(".prompt", "b2 leaves 0%. Try another move.");
    for (const five of ["g8", "l8"]) {
      await user.pick(five);
      await user.reads(".prompt", `Yes: ${five} keeps 100%.`);
    }
  },

  async "a review that is stopped leaves a whole one in place"(user) {
    // Both sides begin with a four, so the first two positions take no time.
    await user.paste(
      "(;GM[4]SZ[15]RU[freestyle]AB[aa][ba][ca][da]AW[ao][bo][co][do]PL[B];B[hh];W[ea];B[eo];W[ig];B[jh];W[gg])",
    );
    await user.sees(/g9$/);
    await user.tab("Review");
    await user.press("Review the game");
    await user.reads(".moments", /2\. e15/);
    await user.choose("Time for each move", "5 s");
    await user.press("Review again");
    await until(async () => Number(await user.page.getByRole("progressbar").getAttribute("value")) > 2 / 8, true);
    await user.press("Stop");
    await user.reads(".notice", "The review was stopped, so the earlier one is kept.");
    assert.doesNotMatch(await user.text(".panel"), /stopped before its end/);
  },

  async "a proof answers any defence"(user) {
    await user.paste("h8 a1 i8 a3 h9 o1");
    await user.sees(/o1$/);
    await user.tab("Solve");
    await user.press("Find a win: Black");
    await user.reads(".prompt", /^Black wins by threats/);
    assert.equal(spawnSync(program, ["verify", "-"], { input: await user.download("Save the proof") }).status, 0);
    await user.press("Play against the proof");
    await user.sees(/./, ".hint.good");
    const start = await user.points(".stone");
    await user.pick(await user.points(".hint.good"));
    await user.sees(new RegExp(`^${start} \\w+ \\w+$`));
    await user.press("Take back");
    await user.sees(start);
    // Once the game is over, a click does nothing.
    for (const idle of ["o15", "m15", "k15", "i15"]) {
      await user.pick(idle);
      await until(
        async () => `${await user.points(".stone")} ${await user.text(".prompt")}`,
        new RegExp(`${idle} |won`),
      );
    }
    await user.reads(".prompt", "Black won · five in a row");
  },

  async "defences are listed, and puzzles come from the user's games"(user) {
    await user.paste(MISSED_WIN);
    await user.sees(MISSED_WIN);
    await user.press("5. Black j8");
    await user.tab("Solve");
    await user.choose("Attack", "By fours (VCF)");
    await user.press("Find defences");
    await user.sees("g8 k8", ".hint");

    await user.press("From all my games");
    await user.reads(".prompt", "Black to move and win.");
    await user.reads(".panel .remark", /missed in the game/);
    await user.pick("b2");
    await user.reads(".prompt", /^No forced win was found after b2/);
    await user.press("Hint");
    await user.sees(/^(g8|l8)$/, ".better");
    await user.pick((await user.points(".better")) === "g8" ? "l8" : "g8");
    await user.reads(".prompt", "Solved.");
  },
};
