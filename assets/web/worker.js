// The service worker, which keeps one whole build for use offline. The builder fills in its names.

const BUILD = "$BUILD";
const FILES = $FILES;
const FAMILY = `palmsim ${registration.scope} `; // Another copy may be served from the same site.
const CACHE = FAMILY + BUILD;
const PATIENCE_MILLISECONDS = 3000;

addEventListener("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(forgetOthers().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].slice(registration.scope.length);
  if (path === "" || path === "index.html") event.respondWith(newestPage(event.request));
  else if (FILES.includes(path)) event.respondWith(kept(path).then((file) => file ?? fetch(event.request)));
});

const kept = (path) => caches.match(path, { cacheName: CACHE });

async function keepAll() {
  const page = await (await fetch("./", { cache: "no-cache" })).text();
  if (!page.includes(BUILD)) throw new Error("the page on the server is from another build");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", new Response(page, { headers: { "Content-Type": "text/html" } }));
}

async function forgetOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

// The page names its build's folder, so whichever page is given, its files belong together.
async function newestPage(request) {
  const old = await kept("./");
  if (!old) return fetch(request);
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  try {
    const response = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
    if (response.type === "opaqueredirect") return response;
    return response.ok ? new Response(await response.blob()) : old;
  } catch {
    return old;
  }
}
