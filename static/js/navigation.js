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
  const unsaved = [...document.querySelectorAll("form[data-guard]")].some(hasEdits);
  if (!redirecting && (unsaved || isBusy() || hasFailures())) event.preventDefault();
});

export const refreshPage = () =>
  htmx.ajax("get", location.pathname + location.search, { source: "#main", target: "#main" }).catch(() => {});

document.body.addEventListener("sheet-changed", refreshPage);

// Back can bring a page out of the browser's memory, as it was then.
addEventListener("pageshow", (event) => event.persisted && document.getElementById("dock") && refreshPage());
