// Keeps the part of a page that waits for checks up to date. A reload would lose what is being typed beside it.

const INTERVAL_MS = 3000;

/** @param {HTMLElement} live */
async function refresh(live) {
  const answer = await fetch(live.dataset.source ?? "");
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("live");
  if (fresh && fresh.innerHTML !== live.innerHTML) live.replaceChildren(...fresh.childNodes);
}

const live = document.getElementById("live");
while (live?.querySelector("[data-waiting]")) {
  await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  // A phone loses its connection now and then, and the next round tries again.
  if (!document.hidden) await refresh(live).catch(() => {});
}

export {};
