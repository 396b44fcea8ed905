// The product of a page: what its variants share in a list, and what sets them apart in a table.

/** @import { Pairs, Product } from "./mehman.js" */
import { say } from "./words.js";

const FIELDS = [
  "name", "attributes", "price", "regular_price", "currency", "availability",
  "sku", "gtin", "mpn", "brand", "category_path", "source", "confidence", "flags",
];

/**
 * @param {Product} product
 * @param {string} field
 */
function valueOf(product, field) {
  if (field === "attributes") return /** @type {Pairs} */ (product.attributes).map(([, value]) => value).join(", ");
  if (field === "category_path") return /** @type {string[]} */ (product.category_path).join(" / ");
  if (field === "flags") return /** @type {string[]} */ (product.flags).map((flag) => `${say(flag)} (${flag})`).join("; ");
  if (field === "confidence" && typeof product.confidence === "number") return product.confidence.toFixed(2);
  const value = String(product[field] ?? "");
  return field === "availability" && value ? say(value) : value;
}

/**
 * Strings become text nodes, so a page's text is never read as markup.
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function node(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * A shop's text may run from right to left.
 * @param {string} tag
 * @param {string} text
 */
const cell = (tag, text) => node(tag, node("bdi", text));

/**
 * @param {Product[]} variants
 * @param {HTMLElement} list
 * @param {HTMLElement} table
 */
export function showProducts(variants, list, table) {
  const given = FIELDS.filter((field) => variants.some((variant) => valueOf(variant, field)));
  const differing = given.filter((field) => new Set(variants.map((variant) => valueOf(variant, field))).size > 1);
  const shared = given.filter((field) => !differing.includes(field));
  list.replaceChildren(...shared.flatMap((field) => [node("dt", say(field)), cell("dd", valueOf(variants[0], field))]));

  const row = (/** @type {Product} */ variant) =>
    node("tr", ...differing.map((field) => cell("td", valueOf(variant, field) || "—")));
  table.hidden = differing.length === 0;
  table.replaceChildren(
    node("caption", `${say("variants")}: ${variants.length}`),
    node("thead", node("tr", ...differing.map((field) => node("th", say(field))))),
    node("tbody", ...variants.map(row)),
  );
}
