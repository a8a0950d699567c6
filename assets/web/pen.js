// A mouse, finger or pen, as the stylus.

const stage = document.getElementById("stage");
const canvas = document.getElementById("handheld");
const WHEEL_STEP = 50; // Pixels. A touchpad sends many small movements for one notch of a wheel.

function place(event) {
  const box = canvas.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

export function connect(loop) {
  let pointer = null; // The one that has the stylus.
  let rolled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    loop.turn("press", ...place(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (pointer === null) canvas.title = loop.ask("label", ...place(event)) ?? "";
    if (event.pointerId !== pointer) return;
    const path = event.getCoalescedEvents?.() ?? []; // Graffiti needs every point.
    for (const point of path.length ? path : [event]) loop.tell("move", ...place(point));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    loop.turn("release", ...place(event));
  });
  canvas.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    loop.turn("lose_pen");
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return; // The browser's zoom.
      event.preventDefault();
      rolled += event.deltaMode ? event.deltaY * WHEEL_STEP : event.deltaY;
      if (Math.abs(rolled) < WHEEL_STEP) return;
      loop.turn("scroll", rolled < 0);
      rolled = 0;
    },
    { passive: false },
  );

  // These would select, magnify, open a menu, or take the focus from the handheld's keys.
  for (const kind of ["touchstart", "mousedown", "contextmenu"]) {
    canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
  }
  stage.addEventListener("dragstart", (event) => event.preventDefault());
}
