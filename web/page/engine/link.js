// The way to the native engine. The static site has web/site/link.js in place of this file.

// For copied links, which leave the token out.
localStorage.setItem("nacre.path", location.pathname);

/** Where a copied link leads. */
export const linkBase = `${location.origin}/`;

/** @type {Connect} */
export function connect(onReply, onFailure) {
  const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.onmessage = (event) => onReply(event.data);
  socket.onclose = () => onFailure("");
  return {
    send: (message) => void opened.then(() => socket.send(message)),
    stop: () => void opened.then(() => socket.send("stop")),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
