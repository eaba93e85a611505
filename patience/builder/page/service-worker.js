// Keeps one whole build for use offline. `build` names it and lists its assets, whose names hold their hashes.

const PREFIX = `patience-dos ${registration.scope} `;
const CACHE = PREFIX + build.name;
const PAGE = registration.scope;
const SECONDS_TO_WAIT = 3;

async function hasItsHash(url, content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  const hash = Array.from(digest.slice(0, 6), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return url.includes(`-${hash}.`);
}

// Some hosts add a script of their own to a page, so it is known by the build's name in it, not by its hash.
async function isOurPage(content) {
  return (await content.text()).includes(build.name);
}

async function isOurManifest(content) {
  const manifest = await content.text().then(JSON.parse).catch(() => null);
  return manifest?.icons?.every(({ src }) => build.assets.includes(src));
}

// A server may answer anything with status 200, so only the first source whose content is right is kept.
async function keep(cache, url, isRight, ...sources) {
  for (const source of sources) {
    const response = await source().catch(() => null);
    const content = response?.ok && (await response.blob().catch(() => null));
    if (content && (await isRight(content))) return cache.put(url, new Response(content));
  }
  throw new Error(`${url} is missing or damaged, so this build is not stored`);
}

async function install() {
  const cache = await caches.open(CACHE);
  const afresh = (url) => () => fetch(url, { cache: "reload" });
  const keepAsset = (url) =>
    keep(cache, url, (content) => hasItsHash(url, content), () => caches.match(url), () => fetch(url), afresh(url));
  await Promise.all(build.assets.map(keepAsset));
  await keep(cache, "manifest.json", isOurManifest, afresh("manifest.json"));
  await keep(cache, PAGE, isOurPage, afresh("index.html"), afresh(PAGE));
  await skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// Asks the server before the cache, so that a new build shows at the very next visit.
async function page(url) {
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS_TO_WAIT));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? fresh;
}

async function asset(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === PAGE || address === `${PAGE}index.html`) event.respondWith(page(event.request.url));
  else if (event.request.mode !== "navigate") event.respondWith(asset(event.request));
});
