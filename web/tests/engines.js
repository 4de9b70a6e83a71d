// The two ways to serve the board, and the browser. NACRE_PROGRAM names the program `nacre`, and
// NACRE_SITE a folder that scripts/site.sh wrote.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {{address: string, stop: () => Promise<unknown>}} Server */

export const program = resolve(process.env.NACRE_PROGRAM ?? "");
export const site = resolve(process.env.NACRE_SITE ?? "");

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// Each folder and each server has its own listener for the exit.
process.setMaxListeners(0);

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "nacre-board-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** @type {Server["stop"][]} */
const stops = [];

/** A story that fails leaves its program running, which would keep the tests from ending. */
export const stopEveryNative = () => Promise.all(stops.map((stop) => stop()));

/** @param {string[]} [flags] @param {Record<string, string>} [variables] @returns {Promise<Server>} */
export async function serveNative(flags = [], cwd = newFolder(), variables = {}) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["board", "--no-open", "--threads", "1", ...port, ...flags], {
    cwd,
    env: { ...process.env, NACRE_RULE: "", NACRE_SIZE: "", ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  stops.push(stop);
  for await (const address of createInterface(child.stdout)) return { address, stop };
  throw new Error("nacre board printed no address");
}

/** A plain server with no special headers, which has the site below a path. @returns {Promise<Server>} */
export async function serveSite() {
  const server = createServer((request, response) => {
    const path = join(site, new URL(request.url ?? "", "http://site").pathname.replace("/board/", "") || "index.html");
    if (existsSync(path))
      response.setHeader("content-type", TYPES[extname(path)] ?? "text/plain").end(readFileSync(path));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/board/`, stop: async () => server.close().closeAllConnections() };
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.PATH?.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** SGF with that many moves: 50 first moves, and fewer replies at each later step. @param {number} size */
export function library(size) {
  // No line is long enough for a five.
  const WIDTHS = [50, 20, 10, 5, 2, 1];
  let left = size;
  /** @param {number} depth @returns {string} */
  function variations(depth) {
    let text = "";
    for (let index = 0; index < (WIDTHS[depth] ?? 0) && left > 0; index++) {
      left -= 1;
      const point = String.fromCharCode(97 + (index % 15), 97 + (depth ? 3 + 2 * depth : 0) + Math.floor(index / 15));
      text += `(;${"BW"[depth % 2]}[${point}]${index ? "" : `C[Note ${left}]`}${variations(depth + 1)})`;
    }
    return text;
  }
  return `(;GM[4]SZ[15]RU[freestyle]${variations(0)})`;
}
