// Downloads Pyodide and our libraries, and starts Python.

import { SIZES } from "./sizes.js";

const place = (name) => new URL(name, import.meta.url).href;

export async function loadPython(report) {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (bytes) => report((arrived += bytes) / total);
  const downloads = new Map(Object.keys(SIZES).map((name) => [place(name), download(name, count)]));
  const bytes = async (name) => (await downloads.get(place(`runtime/${name}`))).arrayBuffer();

  const libraries = ["numpy.zip", "palmsim.zip", "text.zip"].map(bytes);
  const [python, numpy, palmsim, text] = await Promise.all([
    startPyodide(downloads),
    ...libraries,
    ...downloads.values(),
  ]);
  python.unpackArchive(numpy, "zip", { extractDir: "/lib/page" });
  python.unpackArchive(palmsim, "zip", { extractDir: "/lib/page" });
  python.FS.writeFile("/lib/text.zip", new Uint8Array(text)); // Opened on first need.
  python.runPython("import sys; sys.path += ['/lib/page', '/lib/text.zip']");
  return python;
}

async function download(name, count) {
  const trouble = (cause) => new Error(`${name} did not arrive: ${cause}.`);
  const chunks = [];
  try {
    const response = await fetch(place(name), { cache: "no-cache" }); // A copy may be cut short.
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      count(part.value.length);
    }
  } catch (error) {
    throw trouble(error.message);
  }
  // The type is set here, since not every host knows that of .wasm.
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
  const file = new Blob(chunks, { type });
  if (file.size !== SIZES[name]) throw trouble("the server sent something else");
  return file;
}

// Pyodide fetches its own files, tells of no progress, and waits for ever if its WebAssembly does
// not compile. So for that while it is handed our downloads, and its compiling is watched.
async function startPyodide(downloads) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import("./runtime/pyodide.js"),
    import("./runtime/pyodide.asm.js"),
  ]);
  const [fetch, instantiate] = [globalThis.fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (url, options) =>
    downloads.has(`${url}`) ? new Response(await downloads.get(`${url}`)) : fetch(url, options);
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (...given) => {
        const compiling = instantiate(...given);
        compiling.catch(reject);
        return compiling;
      };
      const places = { indexURL: place("runtime/"), stdLibURL: place("runtime/python.zip") };
      loadPyodide({ ...places, createPyodideModule }).then(resolve, reject);
    });
  } finally {
    [globalThis.fetch, WebAssembly.instantiateStreaming] = [fetch, instantiate];
  }
}
