// The buttons and words round the handheld. Whatever comes from Python is set only as text.

import { pick, save } from "./files.js";
import { focus } from "./keyboard.js";
import { attempt } from "./storage.js";

const ADVISED = "palmsim-advised";
// A page on the Home Screen has storage of its own, which starts empty.
const ADVICE =
  "Safari erases your scores and memos after seven days away. To keep them, back up, " +
  "choose Share and Add to Home Screen (or Dock), and install the backup there.";
const ANSWER_MILLISECONDS = 1000; // A change so soon after a tap or a key is its outcome.

const element = (id) => document.getElementById(id);

let touring = false;
let kiosk = false;
let trouble = "";
let actedAt = 0;
let mustAdvise =
  /Safari\//.test(navigator.userAgent) &&
  !/Chrome\//.test(navigator.userAgent) &&
  !navigator.standalone &&
  !matchMedia("(display-mode: standalone)").matches &&
  !attempt(true, () => localStorage.getItem(ADVISED));

export function connect(loop) {
  const guide = element("guide");
  const actions = {
    tour() {
      loop.turn(touring ? "stop_tour" : "start_tour");
      focus(); // Space pauses the tour, and must not press this button again.
    },
    pause: () => loop.turn("pause_tour"),
    more: () => unfold(element("more").getAttribute("aria-expanded") === "false"),
    dismiss: () => warn(""),
    install: () => pick(loop, "drop"),
    "back-up": () => loop.turn("back_up"),
    rescue: () => loop.turn("back_up"),
    picture: () => element("handheld").toBlob((blob) => save("palmsim.png", blob)),
    "full-screen": toggleFullScreen,
    help() {
      loop.turn("look_away");
      guide.showModal();
    },
  };
  for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
  for (const button of document.querySelectorAll("nav button, #warning button")) {
    button.disabled = false;
    // After a click the keys stay the handheld's. Someone who tabbed here keeps their place.
    button.addEventListener("mousedown", (event) => {
      event.preventDefault();
      focus();
    });
  }

  connectPower(loop);
  for (const kind of ["pointerdown", "pointerup", "keydown", "input"]) {
    addEventListener(kind, () => (actedAt = performance.now()), true);
  }
  element("folded").addEventListener("click", () => unfold(false));
  addEventListener("pointerdown", ({ target }) => target.closest("#more, #folded") || unfold(false));
  addEventListener("keydown", ({ key, repeat }) => key === "F9" && !repeat && !kiosk && actions.picture());
  guide.addEventListener("click", ({ target }) => target.matches("a[href^='#']") && guide.close());
  element("full-screen").hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    element("full-screen").setAttribute("aria-pressed", Boolean(document.fullscreenElement));
  });
}

// It can be held, for the backlight.
function connectPower(loop) {
  const button = element("power");
  button.addEventListener("pointerdown", (event) => event.button || loop.turn("power", true));
  for (const kind of ["pointerup", "pointerleave"]) {
    button.addEventListener(kind, () => loop.turn("power", false));
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("click", ({ detail }) => {
    if (detail === 0) for (const down of [true, false]) loop.turn("power", down); // By a key.
  });
}

function unfold(open) {
  element("more").setAttribute("aria-expanded", open);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(console.warn);
}

export function show(status) {
  touring = Boolean(status.steering);
  write("steering", touring ? `${status.steering}. A tap takes over.` : "");
  document.body.classList.toggle("kiosk", (kiosk = status.kiosk));
  write("tour", touring ? "End tour" : "Tour");
  write("pause", status.steering.startsWith("Paused") ? "Resume" : "Pause");
  [element("power").hidden, element("pause").hidden] = [touring, !touring];
  write("note", status.note);
  describe(status.text);
  if (status.trouble !== trouble) warn((trouble = status.trouble));
  if (mustAdvise && status.precious && !trouble && !status.typing) {
    mustAdvise = false;
    attempt(null, () => localStorage.setItem(ADVISED, true));
    warn(ADVICE);
  }
}

function warn(words) {
  write("trouble", words);
  element("warning").hidden = !words;
}

// A screen reader reads out only the lines that are added. So those that stay are left alone, and
// numbers that change by themselves, as a clock's do, are changed where they stand.
function describe(text) {
  const region = element("screen-text");
  const idle = performance.now() - actedAt > ANSWER_MILLISECONDS;
  const gist = (line) => (idle ? line.replace(/\d[\d,]*/g, "0") : line);
  let old = [...region.children];
  for (const line of text.split("\n").map((words) => `${words}\n`)) {
    const place = old.findIndex((span) => gist(span.textContent) === gist(line));
    if (place < 0) {
      const span = Object.assign(document.createElement("span"), { textContent: line });
      region.insertBefore(span, old[0] ?? null);
      continue;
    }
    for (const span of old.slice(0, place)) span.remove();
    if (old[place].textContent !== line) old[place].firstChild.data = line;
    old = old.slice(place + 1);
  }
  for (const span of old) span.remove();
}

// A screen reader announces a status whenever it is set, even to the same words.
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}
