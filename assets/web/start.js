// Loads the rest, and says why if that fails. It is no module, so it runs where modules cannot.

function fail(error) {
  console.error(error);
  const lines = String(error?.message ?? error).trim().split("\n");
  document.getElementById("cause").textContent = lines.slice(-4).join("\n");
  document.getElementById("loading").hidden = true;
  document.getElementById("failure").hidden = false;
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("Browsers run this page only from a web server. `palmsim web` starts one.");
  }
  if (!globalThis.WebAssembly) {
    throw new Error("This browser has no WebAssembly, or has it turned off.");
  }
  const main = await import("./main.js").catch((error) => {
    throw new Error(`Part of the page did not arrive, or this browser is too old.\n${error.message}`);
  });
  await main.run(fail);
}

// Without this script the forms still load the page again, by being sent.
for (const id of ["stalled", "failure"]) {
  document.getElementById(id).addEventListener("submit", (event) => {
    event.preventDefault();
    location.reload();
  });
}
start().catch(fail);
