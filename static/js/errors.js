// Puts the server's refusals beside the fields that they are about.

const toast = document.getElementById("toast");

export function clearErrors(form, alsoToast = true) {
  if (alsoToast) toast.hidden = true;
  form?.querySelectorAll("field-error").forEach((error) => error.remove());
  form?.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

export function messagesOf(xhr) {
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const messages = [...page.querySelectorAll("[data-field]")];
  if (messages.length) return messages;
  const plain = document.createElement("p");
  plain.dataset.field = "";
  plain.textContent = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "";
  return [plain];
}

// "effect_value:2" means the third field of that name.
function fieldNamed(form, key) {
  const [name, position = 0] = key.split(":");
  return [...form.elements].filter((field) => name && field.name === name && field.type !== "hidden")[position];
}

export function showErrors(form, xhr) {
  for (const message of messagesOf(xhr)) {
    if (!form) {
      toast.querySelector("span").textContent = message.textContent;
      toast.hidden = false;
      continue;
    }
    const error = document.createElement("field-error");
    error.setAttribute("role", "alert");
    error.append(...message.childNodes);
    const field = fieldNamed(form, message.dataset.field);
    field?.setAttribute("aria-invalid", "true");
    field?.closest("details")?.setAttribute("open", "");
    (field?.closest("[data-errors]") ?? form.querySelector("[data-form-errors]") ?? form).append(error);
  }
  form?.querySelector("field-error")?.scrollIntoView({ block: "nearest" });
}

toast.addEventListener("click", () => (toast.hidden = true));

// Only this button takes the newer version, so that an automatic save never overwrites someone else's change.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.replace) return;
  target.form.elements.version.value = target.dataset.replace;
  target.form.requestSubmit();
});
