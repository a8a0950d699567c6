// Joins the page's parts to its Python, which is palmsim/web/page.py.

import * as canvas from "./canvas.js";
import * as controls from "./controls.js";
import * as files from "./files.js";
import * as keyboard from "./keyboard.js";
import { Loop } from "./loop.js";
import * as pen from "./pen.js";
import { loadPython } from "./python.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";

export async function run(fail) {
  canvas.showChoice();
  const python = await loadPython(showProgress);
  const found = await storage.take();
  // What palmsim/web/browser.py describes.
  const browser = {
    address: location.origin + location.pathname,
    ...storage.table,
    shape: canvas.shape,
    paint: canvas.paint,
    play: sound.play,
    download: files.download,
    copy: keyboard.copy,
    paste: keyboard.paste,
    pick_files: () => files.pick(loop, "deliver"),
    show(json) {
      const status = JSON.parse(json);
      controls.show(status);
      keyboard.show(status);
    },
  };
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const { Page } = python.pyimport("palmsim.web.page");
  const page = Page(browser, found, seed, Date.now() / 1000);
  const loop = new Loop(python, page, fail);
  globalThis.palmsim = { python, page, loop }; // For the console, and for tests.

  for (const part of [storage, canvas, pen, keyboard, files, sound, controls]) part.connect(loop);
  followLink(loop);
  addEventListener("hashchange", () => followLink(loop));
  loop.turn();
  python.runPython("import gc; gc.freeze()"); // What is loaded by now is here to stay.
  document.getElementById("loading").hidden = document.getElementById("poster").hidden = true;
  performance.mark("first frame");
  keepForOffline().catch(console.warn); // Where it is forbidden, the page just needs a network.
}

function showProgress(share) {
  document.getElementById("progress").value = share;
  // The style sheet shows this after a wait, which starts again. Starting Python may take longer.
  const grace = share < 1 ? 0 : 45_000;
  for (const wait of document.getElementById("stalled").getAnimations()) wait.currentTime = -grace;
}

async function keepForOffline() {
  await navigator.serviceWorker?.register("worker.js");
}

function followLink(loop) {
  const link = location.hash;
  if (!link) return;
  loop.turn("follow", link);
  if (/^\W*kiosk\W*$/i.test(link)) return; // An exhibit is still one after a reload.
  history.replaceState(null, "", location.pathname + location.search); // So a reload resumes.
}
