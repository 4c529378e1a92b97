// An upload takes as long as it needs, and shows how far it is.
import { cancel, hasFiles } from "./queue.js";

const panel = document.getElementById("uploading");
const [words, bar, button] = panel.children;

function show(share) {
  const isSent = share === 1;
  words.textContent = isSent ? panel.dataset.reading : `${panel.dataset.sending} ${percent.format(share)}`;
  if (isSent) bar.removeAttribute("value");
  else bar.value = share;
  // By then the server would go on all the same.
  button.hidden = isSent;
}
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { request } } }) => {
  if (!hasFiles(request)) return;
  show(0);
  (document.querySelector("dialog[open]") ?? document.body).append(panel);
  panel.hidden = false;
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show(loaded / total));
  xhr.addEventListener("loadend", () => (panel.hidden = true));
});

button.addEventListener("click", cancel);
