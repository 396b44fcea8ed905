// Mehman's guests in a browser. mehman.d.ts documents this module.

/** @import { Mehman, MehmanError, Product, SavedPage } from "./mehman.js" */

export const NO_ADDRESS = "https://saved.invalid/page";
const PAGE_BYTES = 16 << 20;
const TIME_LIMIT_MS = 10_000;
const PRODUCT_REQUEST = {
  settings: { selectors: {}, keeps_specs: false },
  wants_links: false,
  wants_explanation: false,
};

/**
 * @param {MehmanError["code"]} code
 * @param {string} message
 * @returns {MehmanError}
 */
const failure = (code, message) => Object.assign(new Error(message), { code });

/** A worker that is thrown away when a guest runs for too long. */
class Sandbox {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @returns {Promise<Mehman["modules"]>} */
  start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    return this.#answer(this.#worker);
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {string} name An interface and its function, in camel case.
   * @param {unknown[]} parameters
   * @returns {Promise<any>}
   */
  call(name, ...parameters) {
    const answer = this.#turn.then(async () => {
      if (!this.#worker) await this.start();
      const worker = /** @type {Worker} */ (this.#worker);
      worker.postMessage({ name, parameters });
      return this.#answer(worker, TIME_LIMIT_MS);
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {Worker} worker
   * @param {number} [limit]
   * @returns {Promise<any>}
   */
  #answer(worker, limit) {
    return new Promise((resolve, reject) => {
      const giveUp = (/** @type {MehmanError} */ error) => {
        clearTimeout(timer);
        this.stop();
        reject(error);
      };
      const timer =
        limit && setTimeout(giveUp, limit, failure("too-slow", `the module ran longer than ${limit / 1000} s`));
      worker.onerror = () => giveUp(failure("not-loaded", "the modules could not be loaded"));
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
  }
}

/** @param {SavedPage} page */
function documentOf({ body, url, contentType }) {
  const isText = typeof body === "string";
  const [bytes, type] = isText ? [new TextEncoder().encode(body), "text/html; charset=utf-8"] : [body, contentType];
  if (bytes.length > PAGE_BYTES) throw failure("too-large", `it is larger than the limit of ${PAGE_BYTES >> 20} MiB`);
  const headers = type ? [["content-type", type]] : [];
  return { url: new URL(url || NO_ADDRESS).href, status: 200, headers, body: bytes };
}

/** @returns {Promise<Mehman>} */
export async function open() {
  const sandbox = new Sandbox();
  /** @type {string[]} */
  const ignored = await fetch(new URL("ignored.json", import.meta.url))
    .then((answer) => answer.json())
    .catch(() => Promise.reject(failure("not-loaded", "the modules could not be loaded")));

  /** @type {Mehman} */
  const mehman = {
    modules: await sandbox.start(),

    async readPage(page) {
      const reading = await sandbox.call("pageExtractor.readPage", documentOf(page));
      return sandbox.call("masking.maskPage", reading.facts);
    },

    async readProducts(page) {
      /** @type {{ products: Product[] }} */
      const { products } = await sandbox.call("productExtractor.readProduct", documentOf(page), PRODUCT_REQUEST);
      for (const product of products) product.url ??= page.url ? documentOf(page).url : null;
      /** @type {Product[]} */
      const masked = await sandbox.call("masking.maskProducts", products);
      // WIT spells `in-stock` what every export spells `in_stock`.
      return masked.map((product) => ({ ...product, availability: product.availability?.replaceAll("-", "_") ?? null }));
    },

    async recordOf(page) {
      const { url: address, headers } = documentOf(page);
      const [url] = await sandbox.call("masking.mask", "address", [address], 4096);
      const facts = await mehman.readPage(page);
      return {
        site: new URL(address).host,
        url,
        checked_at: new Date().toISOString().replace(/\.\d+/, ""),
        outcome: "complete",
        reason: null,
        sitemaps: [],
        pages: [{ url, role: "home", redirects: [], status: 200, headers, facts }],
        probes: [],
        speed: [],
        saved_page: page.url ? "with-address" : "without-address",
      };
    },

    async judge(record) {
      const judgement = await sandbox.call("siteJudge.judge", record);
      const ids = record.ignored ?? ignored;
      return ids.length ? sandbox.call("siteJudge.withoutChecks", judgement, ids) : judgement;
    },

    render({ site, checked_at, outcome, reason }, judgement, { format = "html", language = "ru", note } = {}) {
      const report = { site, checked_at, outcome, reason, judgement };
      const options = { format, language, layout: "usual", branding: { contact: [] }, note };
      return sandbox.call("reportRenderer.render", report, options);
    },

    close: () => sandbox.stop(),
  };
  return mehman;
}
