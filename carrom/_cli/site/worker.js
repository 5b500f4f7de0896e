// Keeps every file that a visit uses, so that the next needs no network.
// The build puts two lists above: FILES, with each path's digest, and those NEEDED by the kernel.

const ROOT = new URL(".", location).href;
const CACHE = `carrom:${ROOT}`;
const FIRST = ["index.html", "manifest.webmanifest", "icon-192.png"];

// The digest in the address also gets past any cache on the way that holds an older build.
const keyOf = (path) => `${ROOT}${path}?${FILES[path]}`;

function pathOf(url) {
  const path = decodeURIComponent(url.replace(/[?#].*/, "").slice(ROOT.length));
  return path === "" || path.endsWith("/") ? `${path}index.html` : path;
}

// A page may not be given the answer to a redirect, and some hosts redirect .html.
const plain = (response) => new Response(response.body, { headers: response.headers });

async function fetchAndKeep(path, waitUntil) {
  const fetched = await fetch(keyOf(path));
  if (!fetched.ok) return fetched;
  const response = plain(fetched);
  const copy = response.clone();
  waitUntil(caches.open(CACHE).then((cache) => cache.put(keyOf(path), copy)));
  return response;
}

// The older build stays in use until all that it had kept is here in its new form.
async function install() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((request) => pathOf(request.url));
  const wanted = new Set([...FIRST, ...(kept.length ? [...kept, ...NEEDED] : [])]);
  const fetchIfNew = async (path) => {
    if (await cache.match(keyOf(path))) return;
    const fetched = await fetch(keyOf(path));
    if (!fetched.ok) throw new Error(`${path}: ${fetched.status}`);
    await cache.put(keyOf(path), plain(fetched));
  };
  await Promise.all([...wanted].filter((path) => path in FILES).map(fetchIfNew));
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const stale = (await cache.keys()).filter(({ url }) => url !== new URL(keyOf(pathOf(url))).href);
  await Promise.all(stale.map((request) => cache.delete(request)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => clients.claim());
addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT) || !(pathOf(url) in FILES)) return;
  const answer = async (path) =>
    (await caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true })) ??
    fetchAndKeep(path, (promise) => event.waitUntil(promise));
  event.respondWith(answer(pathOf(url)));
});
