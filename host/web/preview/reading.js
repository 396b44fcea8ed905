// Runs the guests on a page or a record, and gives all that there is to show of it.

/** @import { Judgement, Mehman, Product, SavedPage, SiteRecord } from "./mehman.js" */
import { NO_ADDRESS } from "./mehman.js";
import { Refusal } from "./refusal.js";
import { language, say } from "./words.js";

/**
 * @typedef {object} Reading
 * @property {string} report A whole HTML document.
 * @property {SiteRecord["pages"]} pages
 * @property {Product[]} [products] A record has none.
 * @property {boolean} [isGarbled] Some bytes were no letters in the charset that was used.
 */

const STAND_IN_HOST = new URL(NO_ADDRESS).host.replaceAll(".", "\\.");
const STAND_IN_SITE = new RegExp(`(?:\\w+://)?${STAND_IN_HOST}`, "g");

/**
 * @param {Mehman} mehman
 * @param {SavedPage} page
 * @param {string} [caveat] It is put in the report itself, so that a downloaded or printed one keeps it.
 * @returns {Promise<Reading>}
 */
export async function readPage(mehman, page, caveat) {
  const record = await mehman.recordOf(page);
  const reading = await reported(mehman, record, await mehman.judge(record), caveat);
  const { title, text } = record.pages[0].facts ?? {};
  return { ...reading, products: await mehman.readProducts(page), isGarbled: `${title}${text}`.includes("\ufffd") };
}

/**
 * @param {Mehman} mehman
 * @param {SiteRecord} record
 * @returns {Promise<Reading>}
 */
export async function readRecord(mehman, record) {
  try {
    return await reported(mehman, record, await mehman.judge(record));
  } catch (error) {
    throw Refusal.of(error, "bad-record");
  }
}

/**
 * @param {Mehman} mehman
 * @param {SiteRecord} record
 * @param {Judgement} judgement
 * @param {string} [note]
 * @returns {Promise<Reading>}
 */
async function reported(mehman, record, judgement, note) {
  if (record.saved_page === "without-address") {
    record = { ...withoutStandIn(record), site: say("saved-page") };
    judgement = withoutStandIn(judgement);
    // There is one page, so naming it beside each piece of evidence would add nothing.
    for (const finding of judgement.findings) {
      finding.pages = [];
      for (const evidence of finding.evidence) evidence.page = null;
    }
  }
  return { report: await mehman.render(record, judgement, { language, note }), pages: record.pages };
}

/**
 * A copy in which the page goes by words, and its relative links are relative again.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function withoutStandIn(value) {
  const shown = (/** @type {string} */ text) =>
    text === NO_ADDRESS ? say("saved-page") : text.replace(STAND_IN_SITE, "");
  return JSON.parse(JSON.stringify(value), (_, inner) => (typeof inner === "string" ? shown(inner) : inner));
}
