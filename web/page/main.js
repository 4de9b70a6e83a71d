// Starts the page, and listens for what concerns all of it.

import { preview } from "./board/preview.js";
import { EngineFailure, engine, startEngine } from "./engine/channels.js";
import { begin, game, resume, usualStart } from "./game/current.js";
import { Tree } from "./game/tree.js";
import { currentActivity } from "./modes/mode.js";
import { resumeSetUp } from "./modes/set-up.js";
import { takeDefaults } from "./settings.js";
import { isField, onKey } from "./shell/keys.js";
import { openAddress, openFiles, openText } from "./shell/open.js";
import { drawPage } from "./shell/page.js";
import { t } from "./text/language.js";
import { tell } from "./ui/notices.js";
import { drawWith, redraw } from "./ui/redraw.js";

// Whatever an action could not do is told here, so no action needs a handler of its own.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason?.constructor === Error || reason instanceof EngineFailure || reason?.name === "AbortError")
    event.preventDefault();
  if (!(reason instanceof EngineFailure) && reason?.name !== "AbortError")
    tell(String(reason?.message ?? reason), "error");
});

addEventListener("keydown", (event) => {
  if (event.key !== "Tab") preview(null);
  onKey(event);
});
addEventListener("click", () => preview(null));
addEventListener("input", redraw);
addEventListener("hashchange", openAddress);

/** @param {Event} event @param {DataTransfer | null} data */
function receive(event, data) {
  const text = data?.getData("text/plain").trim();
  if (!data || (!data.files.length && (!text || isField(event.target)))) return;
  event.preventDefault();
  if (data.files.length) openFiles(data.files);
  else if (text) openText(text);
}
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());

const started = startEngine();
await resume().catch((cause) => tell(t("notSaved", { cause: cause?.message }), "error"));
resumeSetUp();
drawWith(drawPage);
started.then(() => {
  // With no game to go on from, an empty board was drawn before the defaults were known.
  if (engine.facts && takeDefaults(engine.facts.defaults) && game.stamp === null && !currentActivity())
    begin(Tree.ofLine({ start: usualStart(), moves: [] }));
});
openAddress();
