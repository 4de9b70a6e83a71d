// The user's games, in the browser's IndexedDB. Nodes are kept in chunks, so that a change to a
// large library writes little.

import { Tree } from "./tree.js";

/**
 * @typedef {{id: string, tree: Tree, at: number, review: Review | null, played: Played | null,
 *   stamp: string | null}} Kept  `stamp` names the save that this tab last saw.
 * @typedef {Omit<Kept, "tree" | "stamp"> & {header: Header, moves: number, time: number}} Summary
 */

const VERSION = 1;
const CHUNK = 256;

/** @type {IDBDatabase} */
let database;
let hasAskedToPersist = false;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction @returns {Promise<unknown>} */
const commit = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });

/** @param {string} id */
const chunksOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);
/** Stamps are in localStorage, which answers at once, so a save need not wait for a read. @param {string} id */
const stampKey = (id) => `nacre.stamp.${id}`;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export async function openStorage() {
  const request = indexedDB.open("nacre", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" });
    request.result.createObjectStore("chunks");
  };
  database = await resultOf(request);
}

/** The latest first. @returns {Promise<Summary[]>} */
export async function listGames() {
  const games = await resultOf(database.transaction("games").objectStore("games").getAll());
  return games.sort((one, other) => other.time - one.time);
}

/** @param {string} id @returns {Promise<Kept | null>} */
export async function loadGame(id) {
  const stamp = localStorage.getItem(stampKey(id));
  const transaction = database.transaction(["games", "chunks"]);
  const [summary, chunks] = await Promise.all([
    resultOf(transaction.objectStore("games").get(id)),
    resultOf(transaction.objectStore("chunks").getAll(chunksOf(id))),
  ]);
  if (!summary) return null;
  const { header, at, review, played } = summary;
  return { id, tree: new Tree(header, chunks.flat()), at, review, played, stamp };
}

/** Whether another tab has saved or deleted the game since this one did. @param {Kept} game */
export const isStale = (game) => localStorage.getItem(stampKey(game.id)) !== game.stamp;

/** A browser that is short of space may otherwise delete the games. Some ask the user, so this waits
 * until there is a game to keep. Plain HTTP has no `navigator.storage`. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** Writes what has changed, or all of a game that has no stamp. @param {Kept} game */
export async function saveGame(game) {
  const { id, tree, at, review, played } = game;
  const changed = game.stamp ? [...tree.unsaved] : [...tree.nodes.keys()];
  tree.unsaved.clear();
  askToPersist();
  try {
    localStorage.setItem(stampKey(id), (game.stamp = newId()));
    const transaction = database.transaction(["games", "chunks"], "readwrite");
    const summary = { id, header: tree.header, moves: tree.mainLine().length, at, review, played, time: Date.now() };
    transaction.objectStore("games").put(summary);
    for (const chunk of new Set(changed.map((node) => Math.floor(node / CHUNK)))) {
      transaction.objectStore("chunks").put(tree.nodes.slice(chunk * CHUNK, (chunk + 1) * CHUNK), [id, chunk]);
    }
    await commit(transaction);
  } catch (cause) {
    for (const node of changed) tree.unsaved.add(node);
    throw cause;
  }
}

/** @param {string} id */
export async function deleteGame(id) {
  localStorage.removeItem(stampKey(id));
  const transaction = database.transaction(["games", "chunks"], "readwrite");
  transaction.objectStore("games").delete(id);
  transaction.objectStore("chunks").delete(chunksOf(id));
  await commit(transaction);
}
