// A write that got no answer says so, and can be tried again without acting twice. It outlives its page.
import { messagesOf } from "./errors.js";
import { enqueue, hasFiles } from "./queue.js";
import { carryOver, take } from "./storage.js";

const banner = document.getElementById("not-saved");
const restored = ({ values, ...request }) => {
  const fields = new FormData();
  for (const [name, value] of values) fields.append(name, value);
  return { ...request, values: fields, target: document.getElementById(request.target), verb: "post", isWrite: true };
};
const stored = ({ path, key, swap, holdsText, target, values }) =>
  ({ path, key, swap, holdsText, target: target?.id, values: [...values] });
let failed = (take("failed") ?? []).map(restored);

export const hasFailures = () => failed.length > 0;

function show(cause) {
  if (cause !== undefined) banner.querySelector("span").textContent = `${failed.length ? banner.dataset.notSaved : ""} ${cause}`;
  banner.hidden = cause === undefined && !failed.length;
  banner.querySelector(".line").hidden = !failed.length;
  document.body.classList.toggle("unsaved", failed.length > 0);
  // An open dialog makes the rest of the page inert.
  (document.querySelector("dialog[open]") ?? document.body).append(banner);
}

const subjectOf = ({ path, values }) => JSON.stringify([path, ...["key", "entry", "contact"].map((name) => values.get(name))]);

document.addEventListener("request-finished", ({ detail: { request, xhr, outcome, ending } }) => {
  const isSuperseded = (other) =>
    other.key === request.key ||
    (other.holdsText && subjectOf(other) === subjectOf(request) && (!other.elt || other.elt === request.elt));
  if (request.isWrite) failed = failed.filter((other) => !isSuperseded(other));
  if (outcome !== "lost") return show();
  if (request.isWrite) failed.push(request);
  const { offline, slow } = banner.dataset;
  show((xhr.status && messagesOf(xhr)[0].textContent) || (ending === "timeout" ? slow : offline));
});

const hasItsForm = (request) => request.holdsText && request.form?.isConnected;

// Text is safe to send again unasked. A roll or a step waits for the Retry button.
export function resendText() {
  for (const { form } of failed.filter(hasItsForm)) form.requestSubmit();
  show();
}

export function discardFailures() {
  failed = [];
  show();
}

banner.querySelector("[data-retry]").addEventListener("click", () => {
  resendText();
  failed.filter((request) => !hasItsForm(request)).forEach(enqueue);
});
banner.querySelector("[data-discard]").addEventListener("click", discardFailures);
document.getElementById("dialog").addEventListener("close", () => document.body.append(banner));

carryOver(() => {
  const kept = failed.filter((request) => !hasFiles(request));
  return kept.length ? { failed: kept.map(stored) } : {};
});
if (failed.length) show(banner.dataset.earlier);
