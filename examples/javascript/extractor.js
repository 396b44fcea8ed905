// Mends one shop, whose heading is a slogan and whose boldest price is a monthly instalment.

import { DomUtils, parseDocument } from "htmlparser2";

/** @import { Document, ProductReading } from "mehman:guest/product-extractor@2.0.0" */

const SHOP = /^https?:\/\/(www\.)?samovar\.example\//;
/** This error hands the page to the built-in module. */
const DECLINED = { tag: "declined" };
const PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹";

export const about = { version: () => "0.1.0" };

export const productExtractor = {
  /**
   * @param {Document} page
   * @returns {ProductReading}
   * @throws {object} The `read-error` of the WIT's `result`.
   */
  readProduct(page) {
    // Every shop's pages come here, so the cheap test goes before the parsing.
    if (!SHOP.test(page.url)) throw DECLINED;

    const tree = parseDocument(new TextDecoder().decode(page.body));
    const name = textById(tree, "kala");
    const price = amount(textById(tree, "naghdi"));
    if (!name || !price) throw DECLINED;

    const emptyLists = { categories: [], categoryPath: [], attributes: [], specs: [], flags: [], extra: [] };
    return {
      products: [{ name, price, currency: "IRT", source: "my-extractor", ...emptyLists }],
      follow: [],
      explanation: ["the name is in #kala, and the cash price in #naghdi"],
    };
  },
};

/**
 * @param {ReturnType<typeof parseDocument>} tree
 * @param {string} id
 * @returns {string} Empty if there is no such element.
 */
function textById(tree, id) {
  const element = DomUtils.getElementById(id, tree);
  return element ? DomUtils.textContent(element).replace(/\s+/g, " ").trim() : "";
}

/**
 * @param {string} text Such as `۴٬۸۰۰٬۰۰۰`.
 * @returns {string | undefined} Such as `4800000`. None unless the whole text is one number.
 */
function amount(text) {
  const digits = text.replace(/[۰-۹]/g, (digit) => String(PERSIAN_DIGITS.indexOf(digit))).replace(/[,٬]/g, "");
  return /^\d+$/.test(digits) ? digits : undefined;
}
