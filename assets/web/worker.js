// The service worker. It keeps a whole build for use offline, and gives no other until that is whole.
// Each build has a cache of its own, and its page goes in last.

const HOME = registration.scope;
const FAMILY = `palmsim ${HOME} `; // Another copy may be served from the same site.
const BUILD = /build-[0-9a-f]{12}/;
const PATIENCE_MILLISECONDS = 3000;

addEventListener("install", (event) => event.waitUntil(keepNewest().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const [first, ...rest] = request.url.split(/[?#]/)[0].slice(HOME.length).split("/");
  if (!rest.length && ["", "index.html"].includes(first)) event.respondWith(wholePage(event));
  else if (BUILD.test(first)) event.respondWith(file(request, FAMILY + first));
});

async function file(request, cacheName) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

// A build that is slow to come goes on downloading, for the next load.
async function wholePage(event) {
  const keeping = keepNewest().catch(console.warn);
  event.waitUntil(keeping);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const newest = await Promise.race([keeping, patience]);
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  // Only now, since until this load the old build's files may have been in use.
  if (newest) await Promise.all(names.map((name) => name !== newest && caches.delete(name)));
  for (const cacheName of names.reverse()) {
    const page = await caches.match(HOME, { cacheName });
    if (page) return page;
  }
  return fetch(event.request);
}

/** Makes the server's build whole in its cache, and returns the cache's name. */
async function keepNewest() {
  const page = await (await get(HOME, { cache: "no-cache" })).text();
  const [build] = page.match(BUILD) ?? [];
  if (!build || !page.includes("</html>")) throw new Error("the server's page is not whole");
  const cache = await caches.open(FAMILY + build);
  if (!(await cache.match(HOME))) {
    const digests = await (await get(`${build}/digests.json`, { cache: "no-cache" })).json();
    const files = Object.entries(digests);
    await Promise.all(files.map(([name, digest]) => keep(cache, `${build}/${name}`, digest)));
    await cache.put(HOME, new Response(page, { headers: { "Content-Type": "text/html" } }));
  }
  return FAMILY + build;
}

async function keep(cache, path, digest) {
  if (await cache.match(path)) return;
  const integrity = `sha256-${digest}`;
  // The browser's own cache may hold a copy from when the file was half uploaded.
  const again = () => get(path, { integrity, cache: "reload" });
  await cache.put(path, await get(path, { integrity }).catch(again));
}

async function get(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${path}`);
  return response;
}
