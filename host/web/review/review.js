// The review page. It keeps no state of its own: the server stores each answer, and says which pair comes next.

/**
 * @typedef {{words: [string, boolean][], shop: string, brand: ?string, category: ?string, price: ?string,
 *   currency: ?string, url: ?string}} Offer
 * @typedef {{pair: ?{name: string, sides: Offer[]}, reviewer: string, answered: number,
 *   test: {pairs: number, missing: number, summary: string}}} View
 */

/** The id of each key's button. A key that types no Latin letter goes by its place, so a Persian layout works too. */
const BUTTONS = new Map([["KeyY", "yes"], ["KeyN", "no"], ["KeyU", "unsure"], ["KeyZ", "undo"], ["Backspace", "undo"]]);
const ANSWERS = new Map([["yes", true], ["no", false], ["unsure", null]]);

/** @type {?View} */
let shown = null;
let isWaiting = false;

/**
 * @param {string} selector
 * @param {ParentNode} parent
 */
function find(selector, parent = document) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {Offer} offer */
function card(offer) {
  const card = document.importNode(/** @type {HTMLTemplateElement} */ (find("#offer")).content, true);
  for (const [word, isDifferent] of offer.words) {
    find("h2", card).append(isDifferent ? Object.assign(document.createElement("mark"), { textContent: word }) : word, " ");
  }
  // A title that starts with a Latin brand is still Persian, so the browser's own guess would order its words wrongly.
  find("h2", card).dir = offer.words.some(([word]) => /\p{Script=Arabic}/u.test(word)) ? "rtl" : "ltr";
  find(".brand-field", card).textContent = offer.brand;
  find(".category", card).textContent = offer.category;
  find(".price", card).textContent = offer.price ? `${Number(offer.price).toLocaleString("en")} ${offer.currency ?? ""}` : "No price";
  find("a", card).textContent = offer.shop;
  if (offer.url) find("a", card).setAttribute("href", offer.url);
  return card;
}

/** @param {View} view */
function show(view) {
  shown = view;
  find("#pair").replaceChildren(...(view.pair?.sides ?? []).map(card));
  find("#done").hidden = Boolean(view.pair);
  for (const id of ANSWERS.keys()) find(`#${id}`).toggleAttribute("disabled", !view.pair);
  find("#undo").toggleAttribute("disabled", view.answered === 0);
  Object.assign(find("#progress"), { max: view.test.pairs + view.test.missing, value: view.test.pairs });
  find("#test").textContent = view.test.missing ? view.test.summary : `${view.test.summary} Most further answers teach the matcher.`;
  find("#answered").textContent = `Answered by ${view.reviewer}: ${view.answered}.`;
}

/**
 * A key that is pressed before the next pair is on the screen is ignored, since it would answer a pair unseen.
 * @param {string} path
 * @param {object} [body]
 */
async function send(path, body) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(path, body && post);
    show(await response.json());
    find("#problem").hidden = true;
  } catch {
    find("#problem").textContent = "That did not go through. See whether “mehman review” is still running, and try again.";
    find("#problem").hidden = false;
  } finally {
    isWaiting = false;
  }
}

for (const [id, isMatch] of ANSWERS) {
  find(`#${id}`).addEventListener("click", () => shown?.pair && send("answer", { pair: shown.pair.name, is_match: isMatch }));
}
find("#undo").addEventListener("click", () => send("undo", {}));
document.addEventListener("keydown", (event) => {
  const id = BUTTONS.get(/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code);
  if (!id || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  find(`#${id}`).click();
});
await send("pair");

export {};
