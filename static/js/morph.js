// The "morph" swap: updates the page in place, keeping focus, scroll, open sections and unsaved typing.
import { hasEdits, isEdited } from "./edits.js";
import { clearOutdatedErrors } from "./errors.js";

let savedForm = null;

export function morphingAfterSaveOf(form) {
  savedForm = form;
}

function mayMorph(node) {
  if (!(node instanceof Element)) return true;
  if (node.hasAttribute("data-keep") || isEdited(node)) return false;
  // A redraw may go unnoticed, so only a refusal, which says what has changed, moves this on.
  if (node.matches("input[data-seen]")) return node.form === savedForm;
  // Unsaved text keeps the version it was read at, or it could overwrite a change made meanwhile.
  if (node.matches("input[name=version]") && node.form !== savedForm) return !hasEdits(node.form);
  return true;
}

const callbacks = {
  beforeNodeMorphed: mayMorph,
  beforeNodeRemoved: (node) => node.localName !== "field-error" && !node.hasAttribute?.("data-keep"),
  beforeAttributeUpdated(name, node, change) {
    // HTMX looks only at elements that have a request, so one that has lost it would keep its old listener.
    if (change === "remove" && ["hx-get", "hx-post"].includes(name)) queueMicrotask(() => htmx.process(node));
    return !(name === "open" && node.localName === "details");
  },
};

export function morphElement(old, fresh) {
  Idiomorph.morph(old, fresh, { callbacks });
  htmx.process(old);
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return undefined;
    Idiomorph.morph(target, [...fragment.childNodes], { morphStyle: "innerHTML", callbacks });
    if (target.id === "main") clearOutdatedErrors({ onlyInChangedPanels: true });
    savedForm = null;
    return [...target.children];
  },
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.detail.target.id === "main") htmx.trigger(document.body, "page-updated");
});
