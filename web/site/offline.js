// The service worker. It keeps every file of one build, and a newer build takes over once the
// board's tabs have been closed. scripts/site.sh fills in the two constants.

const BUILD = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {any} */ (self);
const prefix = `nacre ${worker.registration.scope} `;
const cache = () => caches.open(prefix + BUILD);

async function install() {
  await (await cache()).addAll(["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + BUILD);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
const answer = async (request) => (await (await cache()).match(request, { ignoreSearch: true })) ?? fetch(request);

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
