// The service worker. It keeps a whole version of the site, and shows its pages when the network does not.

import { download, siteCache, unpacked } from "./downloads.js";

/**
 * @typedef {object} Contents
 * @property {string[]} names Of the pages.
 * @property {import("./downloads.js").SiteFile} pages JSON: `lines`, and each page's places in that list.
 * @property {import("./downloads.js").SiteFile[]} python
 * @property {Record<string, import("./downloads.js").SiteFile>} own The notebooks' pictures and data.
 * @property {string} bytecode
 */

/** How long a page waits for poor Wi-Fi, if there is a copy to show. */
const PATIENCE_MS = 3000;

const worker = /** @type {any} */ (self);
/** `publish` sets this above, so each new version of the site is a new script. @type {Contents} */
const contents = worker.contents;
const site = worker.registration.scope;
const files = [...contents.python, ...Object.values(contents.own), contents.pages];

async function install() {
  await Promise.all(files.map((file) => download(site, file)));
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const wanted = [contents.bytecode, ...files.map(({ url }) => url)].map((url) => new URL(url, site).href);
  const cache = await siteCache(site);
  for (const request of (await cache?.keys()) ?? []) {
    if (!wanted.includes(request.url)) await cache?.delete(request);
  }
  await worker.clients.claim();
}

/** The network comes first, so a site that was published again shows at once. */
async function pageFor(/** @type {Request} */ request, /** @type {string} */ name) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => {}), late]);
  if (response instanceof Response && response.status < 500) return response;
  try {
    /** @type {{lines: string[], pages: Record<string, number[]>}} */
    const { lines, pages } = await (await unpacked(site, contents.pages)).json();
    const html = pages[name].map((place) => lines[place]).join("\n");
    return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  } catch {
    return fresh;
  }
}

/** A browser can tell any other kind of picture by its content. @param {string} path */
function keptFile(path) {
  return unpacked(site, contents.own[path], /\.svg$/i.test(path) ? "image/svg+xml" : "");
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, mode } = event.request;
  if (!url.startsWith(site)) return;
  const path = decodeURIComponent(new URL(url).pathname.slice(new URL(site).pathname.length));
  // An address with a version is Python's own request, which looks in the cache by itself.
  if (Object.hasOwn(contents.own, path) && !url.includes("?v=")) {
    return event.respondWith(fetch(event.request).catch(() => keptFile(path)));
  }
  if (mode !== "navigate") return;
  // Some hosts leave ".html" out of their addresses.
  const name = `${path.replace(/\.html$/, "") || "index"}.html`;
  if (contents.names.includes(name)) event.respondWith(pageFor(event.request, name));
});
