// Leaving a page never loses a change: links wait for saves, and unsaved text asks first.
import { hasEdits } from "./edits.js";
import { hasFailures, isBusy } from "./requests.js";

let destination = null;
let redirecting = false;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && isBusy() && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    destination = link.href;
  }
});

document.body.addEventListener("write-finished", ({ detail: { ok } }) => {
  if (!ok) destination = null;
  // The next queued write, if there is one, has started by then.
  setTimeout(() => {
    if (!destination || isBusy()) return;
    location.assign(destination);
    destination = null;
  });
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  redirecting = Boolean(xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh"));
});

addEventListener("beforeunload", (event) => {
  const unsaved = [...document.querySelectorAll(":is(main, dialog[open]) form[data-guard]")].some(hasEdits);
  if (!redirecting && (unsaved || isBusy() || hasFailures())) event.preventDefault();
});

const REDRAW_PAUSE_MS = 120;
let wanted = 0;
let redrawTimer;

// A redraw must not cut into a save, and is not needed if the page already shows that event.
async function redraw() {
  if (wanted <= Number(document.getElementById("feed-link")?.dataset.drawnAt)) return;
  if (isBusy()) return redrawFor(wanted);
  await htmx.ajax("get", location.pathname + location.search, { source: "#main", target: "#main" }).catch(() => {});
}

export function redrawFor(eventNumber = 0) {
  wanted = Math.max(wanted, eventNumber);
  redrawTimer ??= setTimeout(() => {
    redrawTimer = undefined;
    redraw();
  }, REDRAW_PAUSE_MS);
}

document.body.addEventListener("table-changed", ({ detail }) => redrawFor(detail.number));
