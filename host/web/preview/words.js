// The reader's language. All of them are loaded at once, so that switching works with the server gone.

/** @type {Record<string, Record<string, string>>} */
const messages = await (await fetch("messages.json")).json();
const wanted = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];

export let language = wanted.map((code) => code.slice(0, 2)).find((code) => code in messages) ?? "ru";

/** @param {string} id A swapped module may give a word that has no message, which is then shown as it is. */
export const say = (id) => (Object.hasOwn(messages[language], id) ? messages[language][id] : id);

/**
 * Words every element that names its message in `data-say`.
 * @param {string} code
 */
export function translate(code) {
  language = code;
  document.documentElement.lang = language;
  document.title = `${say("title")} · Mehman`;
  for (const label of document.querySelectorAll("[data-say]")) {
    label.textContent = say(label.getAttribute("data-say") ?? "");
  }
}
