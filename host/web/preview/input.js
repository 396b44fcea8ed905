// Tells what the reader gave: a page, a check's record, or something to refuse.
// The guests take any bytes for a page, as a browser does, and would give a photograph a score.

/** @import { SavedPage, SiteRecord } from "./mehman.js" */
import { isArchive, pageInArchive } from "./mhtml.js";
import { Refusal } from "./refusal.js";

/**
 * A page's `url` is the address that it names for itself, if any.
 * @typedef {{ page: SavedPage, isArchived?: boolean } | { record: SiteRecord }} Input
 */

const FILE_BYTES = 64 << 20;
/** A file's kind shows in so many characters. */
const HEAD = 4096;

// eslint-disable-next-line no-control-regex -- These are the "binary data bytes" of the MIME Sniffing standard.
const BINARY = /^%PDF-|[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]/;
const LONE_ADDRESS = /^(?:https?:\/\/\S+|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+(?:[:/?#]\S*)?)$/iu;
/** Windows and macOS make such a file of a link that is dragged to the desktop. */
const SHORTCUT = /^\[InternetShortcut\]|<key>URL<\/key>/m;
const HTML_TAG =
  /<(?:!doctype html|html|head|body|title|meta|link|script|div|span|p|a|h[1-6]|img|ul|table|form|main|section|article)[\s/>]/i;
const SAVED_FROM = /<!-- saved from url=\(\d+\)(\S+) -->/;

/**
 * @param {File | string} source A file, or pasted text.
 * @returns {Promise<Input>}
 */
export async function inputOf(source) {
  const body = typeof source === "string" ? source : await bytesOf(source);
  const text = textOf(body);
  if (/^[{[]/.test(text) && !SHORTCUT.test(text.slice(0, HEAD))) return { record: recordIn(text) };
  if (!isArchive(text.slice(0, HEAD))) {
    requireMarkup(text);
    return { page: { body, url: ownAddress(SAVED_FROM.exec(text.slice(0, HEAD))?.[1]) } };
  }
  const page = pageInArchive(typeof body === "string" ? new TextEncoder().encode(text) : body);
  requireMarkup(textOf(page.body));
  return { page: { ...page, url: ownAddress(page.url) }, isArchived: true };
}

/**
 * The whole address for what was typed, which may lack its scheme.
 * @param {string} typed
 */
export function typedAddress(typed) {
  if (!typed) return undefined;
  const address = typed.includes("://") ? typed : `https://${typed}`;
  if (!isWebAddress(address)) throw new Refusal("bad-address");
  return address;
}

/** @param {string} [named] A page that was saved from a disk names a `file:` address, which says nothing of a site. */
const ownAddress = (named) => (named && isWebAddress(named) ? named : undefined);

/** @param {string} address */
function isWebAddress(address) {
  // Chromium escapes a space in a host, where other parsers refuse it.
  return /^https?:\/\//i.test(address) && URL.canParse(address) && !new URL(address).host.includes("%");
}

/** @param {File} file */
async function bytesOf(file) {
  if (file.size > FILE_BYTES) throw new Refusal("too-large");
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal("unreadable");
  }
}

/**
 * Right for a record, and good enough to see a page's tags. The guest decodes a page from its bytes.
 * @param {Uint8Array | string} body
 */
function textOf(body) {
  if (typeof body === "string") return body.trim();
  const byOrderMark = { "255,254": "utf-16le", "254,255": "utf-16be" }[body.subarray(0, 2).join()];
  return new TextDecoder(byOrderMark).decode(body).trim();
}

/**
 * @param {string} text
 * @returns {SiteRecord}
 */
function recordIn(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Refusal("bad-json");
  }
  if (![record.pages, record.probes].every(Array.isArray)) throw new Refusal("no-record");
  return record;
}

/** @param {string} text */
function requireMarkup(text) {
  const head = text.slice(0, HEAD);
  const root = /<([a-z][\w:-]*)/i.exec(head)?.[1].toLowerCase();
  // A real page may hold a stray control character, pasted from a word processor.
  const opensWithMarkup = head.startsWith("<") && HTML_TAG.test(head);
  if (!text) throw new Refusal("empty");
  if (BINARY.test(head) && !opensWithMarkup) throw new Refusal("binary");
  if (root === "svg" && text.endsWith("</svg>")) throw new Refusal("binary");
  if (LONE_ADDRESS.test(head) || SHORTCUT.test(head)) throw new Refusal("only-address");
  // A feed has titles and links too.
  const isOtherXml = head.startsWith("<?xml") && root !== "html";
  if (isOtherXml || !HTML_TAG.test(text)) throw new Refusal("no-markup");
}
