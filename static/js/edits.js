// Which fields hold typing that the server has not accepted yet. Nothing may overwrite those.

const editedAt = new WeakMap();
let clock = 0;

document.addEventListener("input", (event) => editedAt.set(event.target, ++clock));

export const now = () => clock;
export const isEdited = (field) => editedAt.has(field);
export const hasEdits = (form) => [...form.elements].some(isEdited);

// What was typed after the request left is still unsaved.
export function acceptEdits(form, sentAt) {
  for (const field of form.elements) {
    if (editedAt.get(field) <= sentAt) editedAt.delete(field);
  }
}
