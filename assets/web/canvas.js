// Puts Python's pixels on the canvas, one for one on the display's, and reports the room it has.

import { attempt } from "./storage.js";

const stage = document.getElementById("stage");
const canvas = document.getElementById("handheld");
const context = canvas.getContext("2d", { alpha: false });
const RESIZE_MILLISECONDS = 80; // Drawing the case anew takes a while, so wait for the last size.
const CHOICE = "palmsim-screen-only";
const button = document.getElementById("screen-only");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// As in page.css.
const phone = matchMedia(
  "(pointer: coarse) and (max-width: 699px), (pointer: coarse) and (max-height: 699px)",
);
const chosen = attempt(null, () => localStorage.getItem(CHOICE));
let screenOnly = chosen ? chosen === "true" : phone.matches;

export function showChoice() {
  document.documentElement.classList.toggle("screen-only", screenOnly);
  button.textContent = screenOnly ? "Case" : "Screen only";
  const { backgroundColor } = getComputedStyle(document.documentElement);
  document.querySelector("meta[name=theme-color]").content = backgroundColor;
}

/** Python then paints everything afresh. */
function fit(loop) {
  const { width, height } = stage.getBoundingClientRect();
  const room = [width, height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  loop.tell("fit", ...room, screenOnly, phone.matches, calm.matches);
}

export function connect(loop) {
  let timer;

  function fitSoon() {
    clearTimeout(timer);
    timer = setTimeout(fit, RESIZE_MILLISECONDS, loop);
  }
  function watchDensity() {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { once: true });
    fitSoon();
  }

  button.addEventListener("click", () => {
    screenOnly = !screenOnly;
    attempt(null, () => localStorage.setItem(CHOICE, screenOnly));
    showChoice();
    fit(loop);
  });
  calm.addEventListener("change", () => fit(loop));
  // A browser that is short of memory wipes a canvas, and not every one says so.
  canvas.addEventListener("contextrestored", () => fit(loop));
  document.addEventListener("visibilitychange", () => document.hidden || fit(loop));
  new ResizeObserver(fitSoon).observe(stage);
  watchDensity();
  fit(loop);
}

export function shape(width, height, shownHeight) {
  const room = stage.getBoundingClientRect();
  const shownWidth = (width * shownHeight) / height;
  // The corner lies on one of the display's pixels, or every edge would be smeared over two.
  const inset = (start, length, shown) =>
    Math.round((start + length / 2) * devicePixelRatio - shown / 2) / devicePixelRatio - start;
  Object.assign(canvas, { width, height, hidden: false });
  Object.assign(canvas.style, {
    left: `${inset(room.left, room.width, shownWidth)}px`,
    top: `${inset(room.top, room.height, shownHeight)}px`,
    width: `${shownWidth / devicePixelRatio}px`,
    height: `${shownHeight / devicePixelRatio}px`,
  });
  canvas.classList.toggle("whole", shownHeight === height);
}

export function paint(pixels, x, y) {
  const buffer = pixels.getBuffer("u8clamped");
  try {
    context.putImageData(new ImageData(buffer.data, buffer.shape[1]), x, y);
  } finally {
    buffer.release();
  }
}
