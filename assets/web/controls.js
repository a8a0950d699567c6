// The buttons and words round the handheld. Whatever comes from Python is set only as text.

import { pick, save } from "./files.js";
import { focus } from "./keyboard.js";

const element = (id) => document.getElementById(id);

let touring = false;
let kiosk = false;

export function connect(loop) {
  const guide = element("guide");
  const actions = {
    tour() {
      loop.turn(touring ? "stop_tour" : "start_tour");
      focus(); // Space pauses the tour, and must not press this button again.
    },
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
  for (const button of document.querySelectorAll("nav button, #rescue")) {
    button.disabled = false;
    // After a click the keys stay the handheld's. Someone who tabbed here keeps their place.
    button.addEventListener("mousedown", (event) => {
      event.preventDefault();
      focus();
    });
  }

  addEventListener("keydown", ({ key, repeat }) => key === "F9" && !repeat && !kiosk && actions.picture());
  guide.addEventListener("click", ({ target }) => target.matches("a[href^='#']") && guide.close());
  element("full-screen").hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    element("full-screen").setAttribute("aria-pressed", Boolean(document.fullscreenElement));
  });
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
  write("note", status.note);
  write("trouble", status.trouble);
  write("screen-text", status.text);
  element("warning").hidden = !status.trouble;
}

// A screen reader announces a status whenever it is set, even to the same words.
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}
