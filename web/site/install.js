// Keeps the site for use offline. Browsers allow that only over HTTPS and on this machine.

addEventListener("load", () => navigator.serviceWorker?.register("offline.js"));
