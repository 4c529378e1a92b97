// An upload takes as long as it needs, and shows how far it is.
import { showToast } from "./errors.js";
import { cancel, hasFiles } from "./queue.js";

const panel = document.getElementById("uploading");
const [words, bar, button] = panel.children;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

function show(share) {
  const isSent = share === 1;
  words.textContent = isSent ? panel.dataset.reading : `${panel.dataset.sending} ${percent.format(share)}`;
  if (isSent) bar.removeAttribute("value");
  else bar.value = share;
  // By then the server would go on all the same.
  button.hidden = isSent;
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { request } } }) => {
  if (!hasFiles(request)) return;
  show(0);
  (document.querySelector("dialog[open]") ?? document.body).append(panel);
  panel.hidden = false;
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show(loaded / total));
  xhr.addEventListener("loadend", () => (panel.hidden = true));
});

// A browser would send the whole file before it read the server's refusal.
document.addEventListener("htmx:confirm", (event) => {
  const field = event.target.closest("form")?.querySelector("[type=file]");
  const size = [...(field?.files ?? [])].reduce((sum, file) => sum + file.size, 0);
  const most = field?.dataset.mostMegabytes ?? panel.dataset.mostMegabytes;
  if (size <= most * 2 ** 20) return;
  event.preventDefault();
  field.value = "";
  showToast(panel.dataset.tooLarge.replace("{}", most));
});

button.addEventListener("click", cancel);

// Or choosing the same file again would be no change.
document.addEventListener("request-finished", ({ detail: { request: { elt, form }, outcome } }) => {
  if (outcome === "cancelled" && elt?.matches("[type=file], [hx-trigger=change]")) form.reset();
});
