// Measures how long the user waits for the board. It takes what the tests take:
//
//     NACRE_PROGRAM=target/release/nacre NACRE_SITE=DIR node web/tests/measure.js [--bench]

import { launchBrowser, library, serveNative, serveSite } from "./engines.js";
import { SCREENS, User } from "./user.js";

const MOVES = "h8 i9 j10 i8 i7 g9 h9 h10 j8 k9 g6 f5 e9 d4 c12 m3 n13 b6 l12 k4".split(" ");

/** @param {number[]} times */
function spread(times) {
  times.sort((one, other) => one - other);
  return `median ${times[times.length >> 1].toFixed(0)} ms, longest ${times.at(-1)?.toFixed(0)} ms, of ${times.length}`;
}

/** From each click to the end of the frame in which the board has changed. @param {User} user @param {string[]} points */
async function clickTimes(user, points) {
  const times = [];
  for (const point of points) {
    const waiting = await user.page.evaluateHandle(() => ({
      time: new Promise((resolve) =>
        addEventListener(
          "click",
          ({ timeStamp }) => {
            const seen = () => setTimeout(() => resolve(performance.now() - timeStamp));
            new MutationObserver(seen).observe(/** @type {Element} */ (document.getElementById("stones")), {
              childList: true,
            });
          },
          { once: true, capture: true },
        ),
      ),
    }));
    await user.pick(point);
    times.push(Number(await waiting.evaluate(({ time }) => time)));
    await user.page.waitForTimeout(300);
  }
  return spread(times);
}

const browser = await launchBrowser();
for (const [engine, server] of Object.entries({ native: await serveNative(), wasm: await serveSite() })) {
  const loads = [];
  let user;
  do {
    await user?.page.context().close();
    user = new User(await (await browser.newContext({ ...SCREENS.desktop, locale: "en" })).newPage(), false);
    await user.page.goto(server.address, { waitUntil: "commit" });
    loads.push(
      Number(
        await (await user.page.waitForFunction(() => document.querySelector(".hint") && performance.now())).jsonValue(),
      ),
    );
  } while (loads.length < 3);
  console.log(`${engine}: first analysis after loading: ${spread(loads)}`);
  console.log(`${engine}: a stone after a click, while it thinks: ${await clickTimes(user, MOVES)}`);

  const [file, started] = [library(100_000), Date.now()];
  await user.drop({ "library.sgf": file });
  await user.page.waitForSelector(".branch");
  console.log(`${engine}: opening 100,000 moves: ${Date.now() - started} ms`);
  console.log(
    `${engine}: a move in that library: ${await clickTimes(user, "b15 c10 d8 b6 a4 o1 n1 m2 k1 h3".split(" "))}`,
  );

  await user.page.getByRole("switch").click();
  const bench = `import("./engine/channels.js").then(({ search }) => search.ask("bench", {}))`;
  if (process.argv.includes("--bench")) console.log(`${engine}: bench:`, await user.page.evaluate(bench));
  await user.page.context().close();
  await server.stop();
}
await browser.close();
