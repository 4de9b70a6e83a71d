// Games on their way in and out: files, pasted text, links and pictures.

import { rules } from "../engine/channels.js";
import { linkBase } from "../engine/link.js";
import { t } from "../text/language.js";
import { tell } from "../ui/notices.js";
import { currentLine, game } from "./current.js";

/** As base64, this is within the limit of a message. */
const MAX_FILE_MEGABYTES = 40;
const PICTURE_SCALE = 2;

/** @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  if (blob.size > MAX_FILE_MEGABYTES << 20) throw new Error(t("fileTooLarge", { limit: MAX_FILE_MEGABYTES }));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob]));
  });
}

/** @param {Blob} blob @param {string} extension */
export function download(blob, extension) {
  const { name, black, white } = game.tree.header;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${name || [black, white].filter(Boolean).join(" - ") || "game"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} format */
export async function saveAs(format) {
  const { base64, warnings } = await rules.ask("write", { game: game.tree.toGame(), format });
  download(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]), format);
  for (const warning of warnings) tell(warning);
}

/** The board as it is shown. @param {"svg" | "png"} format */
export async function savePicture(format) {
  const board = /** @type {SVGSVGElement} */ (document.querySelector(".board > svg")?.cloneNode(true));
  const { width, height } = board.viewBox.baseVal;
  board.setAttribute("width", String(width));
  board.setAttribute("height", String(height));
  board.querySelector(".ghost")?.remove();
  const svg = new Blob([new XMLSerializer().serializeToString(board)], { type: "image/svg+xml" });
  if (format === "svg") return download(svg, format);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_SCALE * width, PICTURE_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  download(await canvas.convertToBlob(), format);
}

/** The position is in the fragment, which no server is sent. */
export function linkToPosition() {
  const {
    start: { rule, size, black, white, to_move },
    moves,
  } = currentLine();
  const isSetUp = black.length || white.length || to_move !== "black";
  const setUp = isSetUp ? `&black=${black.join("")}&white=${white.join("")}&to_move=${to_move}` : "";
  return `${linkBase}#?rule=${rule}&size=${size.join("x")}${setUp}&moves=${moves.join("").replaceAll("pass", "+pass+")}`;
}
