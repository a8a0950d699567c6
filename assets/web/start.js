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
  const main = await import("./main.js");
  await main.run(fail);
}

document.getElementById("retry").addEventListener("click", () => location.reload());
start().catch(fail);
