// The book and the archive, which only the native engine has.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, program, serveNative } from "./engines.js";

const GAMES = `(;GM[4]SZ[15]RU[renju]PB[Player A]PW[Player B]RE[B+R];B[hh];W[ig];B[jh]C[Kept whole])
(;GM[4]SZ[15]RU[renju]PB[Player B]PW[Player A]RE[W+R];B[hh];W[ig];B[gg])
(;GM[4]SZ[15]RU[renju]PB[Player C]PW[Player B]RE[0];B[hh];W[hg];B[ig])`;

/** @type {import("./board.test.js").Stories} */
export default {
  async "the book is shown and edited, and the archive explored"(user) {
    const cwd = newFolder();
    const nacre = (/** @type {string} */ words) => execFileSync(program, words.split(" "), { cwd, encoding: "utf8" });
    writeFileSync(join(cwd, "games.sgf"), GAMES);
    nacre("games import games.sgf --archive club.archive");
    const server = await serveNative(
      ["h8", "i9", "--rule", "renju", "--book", "my.book", "--archive", "club.archive"],
      cwd,
    );
    await user.visit(server.address);
    await user.sees("h8 i9");

    await user.tab("Book");
    await user.reads(".listing", "This position is not in the book.");
    await user.page.getByLabel("The book's comment").fill("<b>Indirect</b>");
    await user.press("Back");
    await user.reads("tbody", /i9.*<b>Indirect<\/b>/);
    await user.press("Edit i9");
    await user.page.getByLabel("Label (i9)").fill("A");
    await user.press("Always play");
    await user.press("Save");
    await user.sees(/i9/, ".label");
    await user.reads("dialog", "");
    const query = () => JSON.parse(nacre("book query h8 --rule renju --book my.book --json"));
    assert.deepEqual(
      [query().labels.i9, query().moves[0].comment, query().moves[0].tag],
      ["A", "<b>Indirect</b>", "!"],
    );
    await user.press("Edit i9");
    await user.press("Delete it and what follows");
    await user.press("Delete for good");
    await user.reads(".listing", /no move from it/);
    await user.press("Analyse and save");
    await user.page.getByRole("progressbar").waitFor();
    await user.press("Stop");
    // That search may have been stopped before it had a value for any move.
    await user.press("Analyse and save");
    await user.reads("tbody", /\d+%/);

    await user.tab("Archive");
    await user.reads("tbody td:nth-child(2)", "2 1");
    await user.page.getByLabel("Player").fill("player a");
    await user.choose("Colour", "Black");
    await user.reads("tbody td:nth-child(2)", "1");
    await user.press(/^Player A – Player B/);
    await user.reads(".moves", /j8Kept whole/);
    await user.sees("h8");
    await user.page.close();
    await server.stop();
  },
};
