// Keeps the part of a page that waits for checks up to date, and saves a firm's stage as soon as it is chosen: a reload
// would lose what is being typed elsewhere on the page. It also works the Copy buttons.

const INTERVAL_MS = 3000;

/** @param {HTMLElement} live */
async function refresh(live) {
  const savesBefore = saves;
  const answer = await fetch(live.dataset.source ?? "", { headers: { "X-Refresh": "1" } });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("live");
  // New rows would close an open list of stages, or undo a stage that was chosen while they were being fetched.
  const isInUse = live.querySelector("select:focus") || saves !== savesBefore;
  if (fresh && !isInUse && fresh.innerHTML !== live.innerHTML) live.replaceChildren(...fresh.childNodes);
}

/**
 * @param {HTMLFormElement} form
 * @param {DOMStringMap} words
 */
async function saveStage(form, words) {
  saves += 1;
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => undefined);
  saves += 1;
  // The app answers a saved form with a redirect, and anything else with a page.
  const isSaved = answer?.type === "opaqueredirect";
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  output.value = (isSaved ? words.saved : words.unsaved) ?? "";
  output.className = isSaved ? "" : "problem";
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copies ?? ""));
  // If the browser refuses the clipboard, the text is at least selected.
  field.select();
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.copied ?? "";
}

/** Counts the starts and ends of saves. */
let saves = 0;
const live = document.getElementById("live");
document.documentElement.classList.add("scripted");
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.copies) copy(target);
});
live?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.form) saveStage(target.form, live.dataset);
});
while (live?.querySelector("[data-waiting]")) {
  await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  // A phone loses its connection now and then, and the next round tries again.
  if (!document.hidden) await refresh(live).catch(() => {});
}

export {};
