// The page inside an MHTML file (RFC 2557), which is what Chromium saves as "a single file".

/** @import { SavedPage } from "./mehman.js" */
import { Refusal } from "./refusal.js";

/** Archives have one or two levels of parts. The limit keeps a damaged one from being searched without end. */
const DEPTH = 4;

/**
 * One character for each byte, so that a place in the text is the same place in the bytes.
 * @param {Uint8Array} bytes
 */
const spelled = (bytes) => new TextDecoder("latin1").decode(bytes);

/** @param {string} head The start of a file. */
export function isArchive(head) {
  const [headers] = head.split(/\r?\n\r?\n/, 1);
  return /^[\w-]+:/.test(headers) && /^mime-version:/im.test(headers);
}

/**
 * The body stays bytes, because the page's charset may be named only in its markup.
 * @param {Uint8Array} bytes
 * @returns {SavedPage & { body: Uint8Array }}
 */
export function pageInArchive(bytes) {
  const page = firstPage(bytes, DEPTH);
  if (!page) throw new Refusal("bad-archive");
  return page;
}

/**
 * Browsers write the page before its frames.
 * @param {Uint8Array} entity Headers, an empty line and a body.
 * @param {number} depth
 * @returns {(SavedPage & { body: Uint8Array }) | undefined}
 */
function firstPage(entity, depth) {
  const text = spelled(entity);
  const gap = /\r?\n\r?\n/.exec(text);
  if (!gap || depth === 0) return undefined;
  const headers = new TextDecoder().decode(entity.subarray(0, gap.index)).replace(/\r?\n[ \t]+/g, " ");
  const header = (/** @type {string} */ name) => new RegExp(`^${name}:(.*)`, "im").exec(headers)?.[1].trim() ?? "";
  const contentType = header("content-type");
  if (/^text\/html|^application\/xhtml/i.test(contentType)) {
    const body = unpacked(entity.subarray(gap.index + gap[0].length), header("content-transfer-encoding"));
    // A long address is folded over several lines.
    return { body, contentType, url: header("content-location").replaceAll(" ", "") };
  }
  const boundary = /^multipart\/.*boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(contentType);
  if (!boundary) return undefined;
  const line = `\n--${boundary[1] ?? boundary[2]}`;
  // A part counts only if a boundary ends it: half a page would be scored as a whole one.
  for (let start = text.indexOf(line), end; (end = text.indexOf(line, start + 1)) >= 0; start = end) {
    const page = firstPage(entity.subarray(start + line.length, end), depth - 1);
    if (page) return page;
  }
  return undefined;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding A Content-Transfer-Encoding.
 */
function unpacked(bytes, encoding) {
  if (/^quoted-printable/i.test(encoding)) return fromQuotedPrintable(bytes);
  if (!/^base64/i.test(encoding)) return bytes.slice();
  try {
    return Uint8Array.from(atob(spelled(bytes)), (letter) => letter.charCodeAt(0));
  } catch {
    throw new Refusal("bad-archive");
  }
}

/** @param {Uint8Array} bytes */
function fromQuotedPrintable(bytes) {
  const plain = new Uint8Array(bytes.length);
  let [read, written] = [0, 0];
  const copyUntil = (/** @type {number} */ end) => {
    while (read < end) plain[written++] = bytes[read++];
  };
  for (const { 0: escape, 1: hex, index } of spelled(bytes).matchAll(/=(?:([0-9a-f]{2})|[ \t]*\r?(?:\n|$))/gi)) {
    copyUntil(index);
    if (hex) plain[written++] = parseInt(hex, 16);
    read += escape.length;
  }
  copyUntil(bytes.length);
  return plain.slice(0, written);
}
