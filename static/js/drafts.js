// Typing that was left unsaved is back in its form the next time that this tab shows it.
import { acceptEdits, hasEdits, isEdited, now } from "./edits.js";
import { carryOver, take } from "./storage.js";

const guarded = () => [...document.querySelectorAll(":is(main, dialog[open]) form[data-guard]")];
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const editable = (form, name) => [...form.elements].find((field) => field.name === name && field.type !== "hidden");

function nameOf(form) {
  const about = [...form.querySelectorAll("[type=hidden]:not([name=version])")].map((field) => field.value);
  return `draft ${form.getAttribute("hx-post")} ${about}`;
}

export const hasUnsavedText = () => guarded().some(hasEdits);
export const discardText = () => guarded().forEach((form) => acceptEdits(form, now()));

function draftOf(form) {
  const edited = [...form.elements].filter((field) => field.name && isEdited(field));
  return { version: form.elements.version?.value, fields: edited.map((field) => [field.name, field[property(field)]]) };
}

function restore(form, { version, fields }) {
  for (const [name, value] of fields) {
    const field = editable(form, name);
    // The browser may have put it back too, but without saying that it is unsaved.
    if (!field || (field.type === "checkbox" ? field.defaultChecked : field.defaultValue) === value) continue;
    field[property(field)] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // So that it cannot overwrite a change made meanwhile.
  if (version && hasEdits(form)) form.elements.version.value = version;
}

carryOver(() => Object.fromEntries(guarded().filter(hasEdits).map((form) => [nameOf(form), draftOf(form)])));

document.addEventListener("htmx:load", () => {
  for (const form of guarded()) {
    const draft = take(nameOf(form));
    if (draft) restore(form, draft);
  }
});
