// The way to the engine as WebAssembly, in workers. It takes the place of web/page/engine/link.js.

/** Where a copied link leads. */
export const linkBase = location.origin + location.pathname;

/** Compiled once for all the workers. @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** @type {Connect} */
export function connect(onReply, onFailure) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const module = (compiled ??= WebAssembly.compileStreaming(fetch(new URL("nacre_bg.wasm", import.meta.url))));
  module.catch((cause) => {
    compiled = null;
    onFailure(String(cause));
  });
  worker.onmessage = ({ data }) => (typeof data === "string" ? onReply(data) : onFailure(data.failure));
  worker.onerror = (event) => onFailure(event.message ?? "worker.js");
  // A busy worker takes no messages, and shared memory would need special headers. But it can see
  // whether a blob's URL still exists, so revoking that stops its search and keeps its tables.
  let lifeline = "";
  const stop = () => URL.revokeObjectURL(lifeline);
  return {
    send(message) {
      stop();
      const job = { message, lifeline: (lifeline = URL.createObjectURL(new Blob())) };
      module.then(
        (module) => worker.postMessage({ ...job, module }),
        () => {},
      );
    },
    stop,
    close() {
      stop();
      worker.terminate();
    },
  };
}
