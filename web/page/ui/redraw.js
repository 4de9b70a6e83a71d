// Asks for the page to be drawn again, before the next frame.

let draw = () => {};
let isDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    draw();
  });
}
