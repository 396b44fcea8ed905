// Makes a report's page print the whole report. A browser prints only as much of a frame as the screen shows, so a copy
// of the report is put in the page, where it is shown on paper alone.

/** A module has rendered the report, so the copy keeps nothing that could run, load or send. */
const ACTIVE_ELEMENTS = "script, iframe, frame, object, embed, form, base, link, meta, style";

const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("report"));
const report = new DOMParser().parseFromString(await (await fetch(frame.src)).text(), "text/html");
// The page's policy forbids inline styles, but allows a sheet that a script has built.
const styles = new CSSStyleSheet();
styles.replaceSync([...report.querySelectorAll("style")].map((style) => style.textContent).join("\n"));
for (const element of report.querySelectorAll(ACTIVE_ELEMENTS)) element.remove();

// The report's styles can reach the shadow's host, so it is an outer element that hides the copy on screen.
const [paper, host] = [document.createElement("div"), document.createElement("div")];
const shadow = host.attachShadow({ mode: "closed" });
shadow.adoptedStyleSheets = [styles];
shadow.append(report.documentElement);
paper.id = "paper";
paper.append(host);
document.body.append(paper);

export {};
