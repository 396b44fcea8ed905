// The preview's form: what starts a reading, and where its result goes.

/** @import { Reading } from "./reading.js" */
import { inputOf, typedAddress } from "./input.js";
import { open } from "./mehman.js";
import { showProducts } from "./products.js";
import { readPage, readRecord } from "./reading.js";
import { Refusal } from "./refusal.js";
import { printReport, showReport } from "./report.js";
import { language, say, translate } from "./words.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));
const languageLinks = element("languages").querySelectorAll("a");

/** The fields that say how to read one source. */
const SETTINGS = [field("url"), field("charset")];
/** Those that were changed since the last reading began. The others were meant for that reading's source. */
const unusedSettings = new Set(SETTINGS);
/** @type {{ key?: string, isAddressTaken?: boolean }} */
let current = {};
/** Counts readings, so that one which ends late can tell that another has begun. */
let latest = 0;

/**
 * @param {string} state
 * @param {Refusal} [refusal]
 */
function tell(state, refusal) {
  const id = refusal?.reason ?? state;
  element("status").dataset.state = state;
  element("status").className = refusal ? "problem" : "quiet";
  element("message").dataset.say = id;
  element("message").textContent = say(id);
  element("detail").textContent = refusal?.detail ?? "";
  // On a phone it is below the edge of the screen.
  if (refusal) element("status").scrollIntoView({ block: "nearest" });
}

/** @param {string} code */
function useLanguage(code) {
  translate(code);
  element("languages").ariaLabel = say("language");
  for (const link of languageLinks) link.ariaCurrent = link.lang === code ? "true" : null;
}

/**
 * Notes what is now to be read. The settings of another page are cleared, and those of an edited paste or of a file that
 * is chosen again stay.
 * @param {File | string} source
 */
function takeUp(source) {
  // Pages of different sites are often all saved as index.html, so the name alone does not tell a file.
  const key = typeof source === "string" ? "" : `${source.size} ${source.name}`;
  if (key === current.key) return;
  current = { key };
  for (const setting of SETTINGS) if (!unusedSettings.has(setting)) setting.value = "";
}

/**
 * @param {File | string} source
 * @param {() => boolean} isLatest
 * @returns {Promise<Reading | undefined>}
 */
async function read(source, isLatest) {
  const [input, mehman] = await Promise.all([inputOf(source), opening]);
  if (!isLatest()) return undefined;
  if ("record" in input) return readRecord(mehman, input.record);
  // Only once, so that the reader can correct the address or clear it.
  if (input.page.url && !current.isAddressTaken) field("url").value = input.page.url;
  current.isAddressTaken = true;
  const charset = field("charset").value;
  const contentType = charset ? `text/html; charset=${charset}` : input.page.contentType;
  const page = { body: input.page.body, url: typedAddress(field("url").value.trim()), contentType };
  return readPage(mehman, page, input.isArchived ? say("archived") : undefined);
}

/** @param {Reading} reading */
async function show({ report, pages, products, isGarbled }) {
  element("garbled").hidden = !isGarbled;
  element("product").hidden = !products;
  element("no-product").hidden = Boolean(products?.length);
  showProducts(products ?? [], element("fields"), element("variants"));
  element("facts").textContent = JSON.stringify(pages, null, 2);
  element("results").hidden = false;
  const shown = showReport(report);
  // On a phone the form fills the screen.
  if (element("results").getBoundingClientRect().top > innerHeight / 2) element("results").scrollIntoView();
  listenTo(await shown);
}

async function run() {
  const number = ++latest;
  const isLatest = () => number === latest;
  const source = field("file").files?.[0] ?? field("pasted").value.trim();
  element("results").hidden = true;
  if (!source) return tell("nothing", new Refusal("nothing"));
  takeUp(source);
  unusedSettings.clear();
  tell("working");
  try {
    const reading = await read(source, isLatest);
    if (reading && isLatest()) await show(reading);
    if (isLatest()) tell("done");
  } catch (error) {
    if (isLatest()) tell("failed", Refusal.of(error));
  }
}

function runFile() {
  if (field("file").files?.length) field("pasted").value = "";
  run();
}

/** @param {Document} target This page or the report, whose events do not leave its frame. */
function listenTo(target) {
  target.addEventListener("dragover", (event) => event.preventDefault());
  target.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    // Text may be dropped into a field. Anywhere else a dropped link would lead the frame or the tab away.
    if (file || ![field("url"), field("pasted")].some((input) => input === event.target)) event.preventDefault();
    if (!file) return;
    const chosen = new DataTransfer();
    chosen.items.add(file);
    field("file").files = chosen.files;
    runFile();
  });
  target.addEventListener("keydown", (event) => {
    if (event.code !== "KeyP" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    if (element("results").hidden) return;
    event.preventDefault();
    printReport();
  });
}

listenTo(document);
element("form").addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
element("file").addEventListener("change", runFile);
element("pasted").addEventListener("input", () => {
  field("file").value = "";
  takeUp("");
});
for (const setting of SETTINGS) setting.addEventListener("input", () => unusedSettings.add(setting));
element("charset").addEventListener("change", () => field("file").files?.length && run());
element("print").addEventListener("click", printReport);
for (const link of languageLinks) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    useLanguage(link.lang);
    if (["working", "done"].includes(element("status").dataset.state ?? "")) run();
  });
}

useLanguage(language);
tell("loading");
const opening = open();
try {
  await opening;
  field("run").disabled = false;
  // A file may have been chosen while the modules were loading.
  if (latest === 0) tell("ready");
} catch (error) {
  tell("failed", Refusal.of(error));
}
