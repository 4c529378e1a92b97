// Every write carries a one-use key, reports its failure, and can be retried without acting twice.
import { acceptEdits, now } from "./edits.js";
import { clearErrors, messagesOf, showErrors } from "./errors.js";
import { morphingAfterSaveOf } from "./morph.js";

const DOUBLE_TAP_MS = 500;
const KEY_HEADER = "X-Action-Key";
const banner = document.getElementById("not-saved");

let last = { signature: "", key: "", reuseUntil: 0 };
let failed = [];
let pending = 0;
const refusedAt = new WeakMap();

export const isBusy = () => pending > 0;
export const hasFailures = () => failed.length > 0;

// crypto.randomUUID is missing on plain HTTP, which is how phones reach a laptop.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
const cookie = (name) => document.cookie.match(new RegExp(`(?:^|; )${name}=([^;]*)`))?.[1] ?? "";
// Such a form posts its whole text, so only its latest state is worth sending.
const holdsText = (config) => config.elt.matches("form[data-guard]");
const isWrite = (config) => config.verb === "post" && !config.elt.hasAttribute("data-preview");
// A preview of the very values that were refused must leave the reason in sight.
const previewsAnEdit = (config, form) =>
  config.elt.matches("form [data-preview]") && config.sentAt !== refusedAt.get(form);

// The same request again, at once or after a failure, is the same action. A stepper's taps all count.
function keyFor(config) {
  const signature = `${config.path}?${new URLSearchParams(config.formData)}`;
  const repeated = signature === last.signature && performance.now() < last.reuseUntil;
  const key = repeated && !config.elt.hasAttribute("data-repeat") ? last.key : newKey();
  last = { signature, key, reuseUntil: Infinity };
  return key;
}

document.addEventListener("htmx:configRequest", ({ detail: config }) => {
  config.headers["X-CSRFToken"] = cookie("csrftoken");
  config.sentAt = now();
  if (isWrite(config)) config.headers[KEY_HEADER] ??= keyFor(config);
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig: config, xhr } }) => {
  const form = config.elt.closest("form");
  if (isWrite(config)) pending++;
  // Listening on the request itself still works if its element has left the page by then.
  xhr.addEventListener("loadend", () => finished(config, xhr, form));
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig: config, isError } = event.detail;
  const form = config.elt.closest("form");
  if (isError) return;
  if (config.elt.hasAttribute("data-preview") && !config.elt.isConnected) return event.preventDefault();
  if (isWrite(config) || previewsAnEdit(config, form)) clearErrors(form, isWrite(config));
  if (!isWrite(config)) return;
  if (form) acceptEdits(form, config.sentAt);
  morphingAfterSaveOf(form);
  config.elt.closest("dialog")?.close();
});

function finished(config, xhr, form) {
  const lost = !xhr.status || xhr.status >= 500 || xhr.status === 401;
  const refused = !lost && xhr.status >= 400;
  if (refused) {
    clearErrors(form);
    showErrors(form?.isConnected ? form : null, xhr);
  }
  if (isWrite(config)) {
    pending--;
    if (refused && form) refusedAt.set(form, config.sentAt);
    const superseded = (other) =>
      other.headers[KEY_HEADER] === config.headers[KEY_HEADER] || (other.elt === config.elt && holdsText(other));
    failed = failed.filter((other) => !superseded(other));
    if (lost) failed.push(config);
    else last.reuseUntil = performance.now() + DOUBLE_TAP_MS;
    document.body.dispatchEvent(new CustomEvent("write-finished", { detail: { ok: !lost && !refused, form } }));
  }
  showBanner(lost, xhr);
}

// HTMX gives a queued htmx.ajax() a second promise that nobody can catch. The banner has reported its failure.
addEventListener("unhandledrejection", (event) => event.reason === undefined && event.preventDefault());

function showBanner(lost, xhr) {
  const { notSaved, offline } = banner.dataset;
  if (lost) {
    const cause = (xhr.status && messagesOf(xhr)[0].textContent) || offline;
    banner.querySelector("span").textContent = failed.length ? `${notSaved} ${cause}` : cause;
  }
  banner.hidden = !lost && !failed.length;
  banner.querySelector("button").hidden = !failed.length;
  document.body.classList.toggle("unsaved", failed.length > 0);
  // An open dialog makes the rest of the page inert.
  (document.querySelector("dialog[open]") ?? document.body).append(banner);
}

// Text is safe to send again unasked. A roll or a step waits for the Retry button.
export function resendText() {
  for (const { elt: form } of failed.filter(holdsText)) form.isConnected && form.requestSubmit();
  banner.hidden ||= !failed.length;
}

banner.querySelector("button").addEventListener("click", async () => {
  const others = failed.filter((config) => !holdsText(config) || !config.elt.isConnected);
  resendText();
  for (const config of others) {
    const request = htmx.ajax("post", config.path, {
      source: config.elt.isConnected ? config.elt : document.body,
      target: config.target,
      values: config.formData,
      headers: { [KEY_HEADER]: config.headers[KEY_HEADER] },
    });
    await request.catch(() => {});
  }
});
