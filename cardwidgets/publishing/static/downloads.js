// A site's files, fetched once and then kept in the browser. Both workers use this, so whichever asks first
// does the work. On plain http a browser has no such storage, and its ordinary cache has to do.

/**
 * @typedef {object} SiteFile
 * @property {string} url Relative to the site, and different for each version of the file.
 * @property {number} [size] Its length in bytes, roughly.
 * @property {string} [digest] Its SHA-256.
 * @property {boolean} [gzip] Whether it was compressed beforehand, since a plain server does not do that.
 */

/** Names a site's storage and its channel for progress. @param {string} site The address of its folder. */
export const siteName = (site) => `cardwidgets:${site}`;

/** @param {string} site @returns {Promise<Cache | undefined>} */
export async function siteCache(site) {
  return globalThis.caches?.open(siteName(site)).catch(() => undefined);
}

/** @param {Blob} content */
async function digestOf(content) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} url @param {(loaded: number) => void} report */
async function fetchWhole(url, report) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${url} could not be fetched (${response.status}).`);
  const reader = response.body.getReader();
  const parts = [];
  for (let part, loaded = 0; (part = (await reader.read()).value); ) {
    parts.push(part);
    report((loaded += part.length));
  }
  return new Blob(parts);
}

/** The file as the server has it. @param {string} site @param {SiteFile} file @returns {Promise<Blob>} */
export async function download(site, file) {
  const url = new URL(file.url, site).href;
  const cache = await siteCache(site);
  const progress = new BroadcastChannel(siteName(site));

  async function keptOrFetched() {
    const kept = await cache?.match(url);
    if (kept) return kept.blob();
    const content = await fetchWhole(url, (loaded) => progress.postMessage([file.url, loaded]));
    // A half-finished upload, or a Wi-Fi sign-in page, must not be kept for ever under this version's name.
    if (cache && (!file.digest || file.digest === (await digestOf(content)))) {
      await cache.put(url, new Response(content)).catch(() => {});
    }
    return content;
  }

  try {
    const content = await (cache ? navigator.locks.request(url, keptOrFetched) : keptOrFetched());
    progress.postMessage([file.url, Infinity]);
    return content;
  } finally {
    progress.close();
  }
}

/** The file's own content. @param {string} site @param {SiteFile} file */
export async function unpacked(site, file, type = "") {
  const stream = (await download(site, file)).stream();
  const body = file.gzip ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
  return new Response(body, { headers: { "Content-Type": type } });
}
