// Keys, text and the clipboard. palmsim/web/keyboard.py describes the mirror that they go through.

const canvas = document.getElementById("handheld");
const mirror = document.getElementById("keys");
const MAC = /^(Mac|iP)/.test(navigator.platform);
const NO_FIELD = { id: 0, lines: false, text: "", offset: 0, anchor: 0, caret: 0 };

let loop;
let truth = NO_FIELD; // The handheld's field. Its places count characters,
let known = { ...NO_FIELD, shown: "", start: 0, end: 0 }; // and the mirror's count UTF-16 units.
let composing = false;
let wanted = false; // A phone's keyboard.
let byTouch = false;
let tapped = 0; // The field that was last tapped.
let copied = ""; // On the handheld, for a browser that will not let its clipboard be read.
let copying = null; // The data of a copy event, while it lasts.

export function connect(given) {
  loop = given;
  connectKeys();
  connectText();
  connectClipboard();
  connectFocus();
}

function connectKeys() {
  const held = new Map(); // Python's name for each key that is down, by the key's place.
  mirror.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229 || !event.key) return;
    handOverSelection();
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
    // In a Mac's field, Option types characters and moves by words, all of which the mirror does.
    if (MAC && altKey && truth.id) return;
    const [control, alt] = MAC ? [metaKey, altKey || ctrlKey] : [ctrlKey || metaKey, altKey];
    const name = loop.turn("keyboard.key_down", key, code, control, alt, shiftKey, MAC);
    if (!name) return;
    const types = control === alt && ([...key].length === 1 || key === "Dead");
    if (!types) event.preventDefault();
    // A Mac sends no release while Cmd is held, and a phone's keys have no places.
    if (metaKey || !code) loop.tell("keyboard.key_up", name);
    else held.set(code, name);
  });
  addEventListener("keyup", (event) => {
    if (event.code === "Tab") document.body.classList.toggle("tabbed", !held.has(event.code));
    if (held.has(event.code)) loop.turn("keyboard.key_up", held.get(event.code));
    held.delete(event.code);
  });
}

// Text.

function connectText() {
  document.addEventListener("selectionchange", handOverSelection);
  mirror.addEventListener("beforeinput", (event) => {
    const letter = { historyUndo: "z", historyRedo: "y" }[event.inputType];
    if (!letter) return;
    event.preventDefault();
    loop.turn("keyboard.command", letter);
  });
  mirror.addEventListener("input", () => {
    const same = mirror.value === known.text && mirror.selectionStart === known.start;
    if (composing || !same) handOverText(); // Firefox tells of a composition again after its end.
  });
  mirror.addEventListener("compositionstart", () => (composing = true));
  mirror.addEventListener("compositionend", finishComposing);
  // A word in progress counts before a tap on OK does, and before the page is put away.
  const interrupt = () => composing && refocus();
  addEventListener("pointerdown", interrupt, { capture: true });
  addEventListener("visibilitychange", interrupt, { capture: true });
  mirror.addEventListener("blur", finishComposing);
}

function finishComposing() {
  if (!composing) return;
  composing = false;
  handOverText();
}

/** The place in the handheld's field of one in the mirror. */
function placeOf(index) {
  return known.offset + [...known.text.slice(0, index)].length;
}

/** A key that moves by words, or a phone's own way to move the caret, has moved the mirror's. */
function handOverSelection() {
  const { selectionStart: start, selectionEnd: end } = mirror;
  if (composing || mirror.value !== known.text) return;
  if (start === known.start && end === known.end) return;
  const ends = mirror.selectionDirection === "backward" ? [end, start] : [start, end];
  loop.turn("keyboard.edit", ...ends.map(placeOf), "", "select");
  reflect();
}

/** Where letters repeat, the edit is taken to start at what was selected and end at the caret. */
function handOverText() {
  const { value, selectionStart, selectionEnd } = mirror;
  const [before, after] = [[...known.text], [...value]];
  let [head, tail] = [0, 0];
  const mostTail = [...value.slice(selectionEnd)].length;
  while (tail < mostTail && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const selected = placeOf(known.start) - known.offset;
  const mostHead = Math.min(selected, before.length - tail, after.length - tail);
  while (head < mostHead && before[head] === after[head]) head += 1;
  let span = [known.offset + head, known.offset + before.length - tail];
  // The field has changed under a composition, so none of its text is ours to replace.
  if (known.id !== truth.id || known.shown !== truth.text) span = [truth.caret, truth.caret];
  const text = after.slice(head, after.length - tail).join("");
  loop.turn("keyboard.edit", ...span, text, composing ? "draft" : "");
  reflect();
  if (composing || mirror.value !== value || mirror.selectionEnd === selectionEnd) return;
  mirror.setSelectionRange(selectionStart, selectionEnd); // As between a pair of quotes.
  handOverSelection();
}

/** Makes the mirror as the field is, which takes back an edit that was refused. */
function reflect() {
  if (composing) return;
  const text = truth.text.replaceAll("\r", "\n"); // A textarea would make CR LF one character.
  const indexOf = (place) => [...text].slice(0, place - truth.offset).join("").length;
  const [start, end] = [truth.anchor, truth.caret].map(indexOf).sort((a, b) => a - b);
  const direction = truth.caret < truth.anchor ? "backward" : "forward";
  known = { ...truth, shown: truth.text, text, start, end };
  // A phone's keyboard starts afresh at any of these, so each is done only if it must be.
  if (mirror.value !== text) mirror.value = text;
  const turned = start < end && mirror.selectionDirection !== direction;
  if (mirror.selectionStart !== start || mirror.selectionEnd !== end || turned) {
    mirror.setSelectionRange(start, end, direction);
  }
}

export function show(status) {
  const field = status.field ?? NO_FIELD;
  if (JSON.stringify(field) !== JSON.stringify(truth)) {
    truth = field;
    mirror.enterKeyHint = field.lines ? "enter" : "done";
    reflect();
  }
  wanted = status.typing;
  const mode = wanted && byTouch ? "text" : "none";
  if (mirror.inputMode === mode) return;
  mirror.inputMode = mode;
  if (document.activeElement === mirror) queueMicrotask(refocus);
}

// The clipboard.

function connectClipboard() {
  for (const [kind, letter] of Object.entries({ cut: "x", copy: "c" })) {
    mirror.addEventListener(kind, (event) => {
      handOverSelection();
      if (truth.id && known.start === known.end) return;
      event.preventDefault();
      copying = event.clipboardData;
      loop.turn("keyboard.command", letter);
      copying = null;
    });
  }
  mirror.addEventListener("paste", (event) => {
    event.preventDefault();
    handOverSelection();
    copied = "";
    loop.turn("keyboard.paste", event.clipboardData.getData("text/plain"));
  });
}

export function copy(text) {
  copied = text;
  if (copying) copying.setData("text/plain", text);
  else navigator.clipboard?.writeText(text).catch(() => {});
}

/** For Edit > Paste. The browser may ask the user first. */
export async function paste() {
  const text = await navigator.clipboard?.readText?.().catch(() => null);
  loop.turn("keyboard.paste", text ?? copied);
}

// The focus, and with it a phone's keyboard.

function connectFocus() {
  let offered = null; // A field that the touch found with all its text selected.
  const noteTouch = (event) => {
    byTouch = event.pointerType !== "mouse";
    const whole = known.start === 0 && known.end === known.text.length;
    offered = byTouch && whole && !truth.lines && truth.id !== tapped ? truth : null;
    tapped = truth.id;
  };
  addEventListener("pointerdown", noteTouch, { capture: true });
  canvas.addEventListener("pointerup", () => {
    document.body.classList.remove("tabbed");
    // The first tap is only for the keyboard, so typing still replaces the name that is offered.
    if (offered?.id === truth.id && offered.text === truth.text && offered.text) {
      loop.turn("keyboard.edit", offered.anchor, offered.caret, "", "select");
    }
    // A phone shows its keyboard only when a field gains the focus: on an iPhone, during a touch.
    mirror.inputMode = wanted && byTouch ? "text" : "none";
    if (wanted && byTouch) mirror.blur();
    focus();
  });
  // After a click on bare page, the next key is still the handheld's.
  document.addEventListener("click", () => document.activeElement === document.body && focus());
  mirror.disabled = false;
  reflect(); // A browser may have put back what it held before a reload.
  focus();
}

function refocus() {
  mirror.blur();
  focus();
}

export function focus() {
  mirror.focus({ preventScroll: true });
}
