// Files in, by drop or picker, and out, as downloads.

const HEAD_BYTES = 128; // Enough for Python to tell how large such a file may be.

export function connect(loop) {
  const dropping = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    dropping(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => dropping(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    dropping(false);
    hand(loop, "drop", [...event.dataTransfer.files]);
  });
}

/** Calls a method of the Python page with the files that the user chooses, which may be none. */
export function pick(loop, method) {
  document.getElementById("picker")?.remove();
  const input = Object.assign(document.createElement("input"), {
    id: "picker",
    type: "file",
    multiple: true,
    hidden: true,
  });
  const answer = () => hand(loop, method, [...input.files]);
  input.addEventListener("change", answer);
  input.addEventListener("cancel", answer);
  document.body.append(input);
  // Without a recent tap the browser would show no picker, and so give no answer.
  if (navigator.userActivation?.isActive === false) queueMicrotask(answer);
  else input.click();
}

async function hand(loop, method, files) {
  const bytes = async (blob) => new Uint8Array(await blob.arrayBuffer());
  const read = [];
  const unreadable = [];
  for (const file of files) {
    try {
      const head = await bytes(file.slice(0, HEAD_BYTES));
      const enough = loop.tell("limit_for", head) + 1; // To take it, or to refuse it.
      read.push([file.name, await bytes(file.slice(0, enough))]);
    } catch {
      unreadable.push(file.name);
    }
  }
  loop.turn(method, read);
  if (unreadable.length) loop.turn("cannot_read", unreadable);
}

export function download(name, data) {
  save(name, new Blob([data.toJs()], { type: "application/octet-stream" }));
}

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
