// Keys, text and the clipboard. They all go through one unseen field, as a phone's keyboard and
// dead keys need a field to type in.

const canvas = document.getElementById("handheld");
const field = document.getElementById("keys");
const FILLER = "        "; // A phone sends no Backspace to an empty field.

let typing = false;
let known = FILLER; // What the field held when we last looked.

export function connect(loop) {
  const held = new Map(); // Python's name for each key that is down, by the key's place.

  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229 || !event.key) return;
    const { key, code, altKey, shiftKey } = event;
    const control = event.ctrlKey || event.metaKey;
    // On a Mac, Option types characters, and it is Cmd that the browser keeps.
    const alt = altKey && !(typing && navigator.platform.startsWith("Mac"));
    const name = loop.turn("keyboard.key_down", key, code, control, alt, shiftKey);
    if (!name) return;
    const types = control === alt && ([...key].length === 1 || key === "Dead");
    if (!types) event.preventDefault();
    // A Mac sends no release while Cmd is held, and a phone's keys have no places.
    if (event.metaKey || !code) loop.tell("keyboard.key_up", name);
    else held.set(code, name);
  });
  addEventListener("keyup", (event) => {
    if (event.key === "Tab") document.body.classList.toggle("tabbed", !held.has(event.code));
    if (held.has(event.code)) loop.turn("keyboard.key_up", held.get(event.code));
    held.delete(event.code);
  });

  field.addEventListener("input", (event) => {
    const [before, after] = [[...known], [...field.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same += 1;
    known = field.value;
    if (!event.isComposing) refill();
    loop.turn("keyboard.enter_text", before.length - same, after.slice(same).join(""));
  });
  field.addEventListener("compositionend", () => field.value === known && refill());
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    loop.turn("keyboard.paste", event.clipboardData.getData("text/plain"));
  });

  canvas.addEventListener("pointerup", (event) => {
    document.body.classList.remove("tabbed");
    // A phone shows its keyboard only when a field gains the focus, and only during a touch.
    if (typing && event.pointerType !== "mouse") {
      field.inputMode = "text";
      field.blur();
    }
    focus();
  });
  // After a click on bare page, the next key is still the handheld's.
  document.addEventListener("click", () => document.activeElement === document.body && focus());
  field.addEventListener("focus", refill);
  field.disabled = false;
  focus();
}

function refill() {
  field.value = known = FILLER;
  field.setSelectionRange(FILLER.length, FILLER.length);
}

export function focus() {
  field.focus({ preventScroll: true });
}

export function show(status) {
  typing = status.typing;
  if (!typing && field.inputMode !== "none") {
    field.inputMode = "none";
    field.blur();
    focus();
  }
}

export function copy(text) {
  navigator.clipboard?.writeText(text).catch(() => {}); // The handheld's own clipboard has it.
}
