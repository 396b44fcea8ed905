// The report in its frame, on paper and as a file.

import { say } from "./words.js";

/**
 * Never add `allow-scripts`: the frame has this page's origin, so that this page can print it and hear a drop on it.
 * Printing needs `allow-modals`.
 */
const SANDBOX = "allow-same-origin allow-modals allow-popups allow-popups-to-escape-sandbox";

const frame = () => /** @type {HTMLIFrameElement} */ (document.getElementById("report"));

/**
 * Resolves when the report has loaded in its frame, and never if a later one takes its place first.
 * @param {string} html
 * @returns {Promise<Document>}
 */
export function showReport(html) {
  const report = new DOMParser().parseFromString(html, "text/html");
  for (const link of report.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href") ?? "";
    // In a srcdoc frame a bare `#x` is resolved against this page's address, and would load this page there.
    if (href.startsWith("#")) link.setAttribute("href", `about:srcdoc${href}`);
    else link.setAttribute("target", "_blank");
  }
  // A new frame each time, or the Back button would bring an earlier report under the later file's name.
  const next = Object.assign(document.createElement("iframe"), { id: "report", title: say("report") });
  next.setAttribute("sandbox", SANDBOX);
  next.srcdoc = `<!doctype html>${report.documentElement.outerHTML}`;
  frame().replaceWith(next);
  offerDownload(html, report.title);
  return new Promise((resolve) => {
    next.addEventListener("load", () => resolve(/** @type {Document} */ (next.contentDocument)));
  });
}

/** Printing this page would give only the part of the report that its frame shows. */
export function printReport() {
  frame().contentWindow?.print();
}

/**
 * @param {string} html
 * @param {string} title
 */
function offerDownload(html, title) {
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  link.download = `${title.replace(/[^\p{L}\d.]+/gu, "-")}.html`;
}
