// Games against Nacre.

/** @type {import("./board.test.js").Stories} */
export default {
  async "a timed game goes on through a reload, a take-back and a hint, and ends on time"(user) {
    await user.page.clock.install();
    await user.page.reload();
    await user.tab("Play");
    await user.page.getByRole("slider").fill("2");
    await user.choose("Clock", "3 + 2");
    await user.press("Start the game");
    await user.reads(".plate", /^You.*Nacre · Level 2.*3:00$/);
    await user.pick("h8");
    await user.sees(/^h8 \w+$/);
    await user.page.reload();
    await user.sees(/^h8 \w+$/);
    await user.press("Hint");
    await user.sees(/^\w+$/, ".hint");
    await user.press("Take back");
    await user.sees("");
    await user.page.clock.fastForward("04:00");
    await user.reads(".prompt", "White won · on time");
  },

  async "an opening rule is guided step by step"(user) {
    await user.tab("Play");
    await user.choose("You play", "Two people");
    await user.choose("Opening rule", "Soosorv-8");
    await user.press("Start the game");
    await user.reads(".prompt", "Place move 1 (Black) on the centre.");
    await user.pick("a1");
    await user.reads(".notice", "The opening rule does not allow a1 now.");
    await user.pick("h8 h9 i9");
    await user.press("Take Black");
    await user.reads(".prompt", "Place move 4 (White) anywhere.");
    await user.pick("g7");
    await user.press("2");
    await user.press("Keep Black");
    await user.reads(".prompt", /^Offer fifth move 1 of 2/);
    await user.pick("g9 j10");
    await user.reads(".prompt", "Click the fifth move that is to stay.");
    await user.pick("j10");
    await user.sees("h8 h9 i9 g7 j10");
    await user.press("Resign");
    await user.reads(".prompt", "Black won · resignation");

    await user.press("New game");
    await user.choose("You play", "White (second)");
    await user.choose("Opening rule", "Swap2");
    await user.press("Start the game");
    await user.reads(".prompt", "Choose your colour.or Place move 4 (White) anywhere.");
    await user.press("Take Black");
    await user.sees(/^(\w+ ){3}\w+$/);
  },

  async "a name typed during a game stays with its player"(user) {
    await user.tab("Play");
    await user.choose("You play", "Two people");
    await user.choose("Opening rule", "Swap2");
    await user.press("Start the game");
    await user.press(/^Player A – Player B/);
    await user.page.getByRole("textbox", { name: "Black" }).fill("Anna");
    await user.press("Close");
    await user.pick("h8 h9 i9");
    await user.sees("h8 h9 i9");
    await user.reads("h1 b", "Anna – Player B");
    await user.press("Take Black");
    await user.reads("h1 b", "Player B – Anna");
  },
};
