// What only the native engine does: it takes the environment's defaults, and can be gone for a while.

import { serveNative } from "./engines.js";

/** @type {import("./board.test.js").Stories} */
export default {
  async "the clocks stop while the program is gone"(user) {
    const first = await serveNative();
    await user.page.clock.install();
    await user.visit(first.address);
    await user.tab("Play");
    await user.choose("You play", "Two people");
    await user.choose("Clock", "30 + 30");
    await user.press("Start the game");
    await user.reads(".active .clock", /^(30|2\d):/);
    await first.stop();
    await user.reads(".failure", /The engine has stopped/);
    await user.page.clock.fastForward("40:00");
    const second = await serveNative(["--port", new URL(first.address).port]);
    await user.visit(second.address);
    await user.reads(".active .clock", /^(30|2\d):/);
    await user.page.close();
    await second.stop();
  },
};
