// A tap acts on what its user saw. The second half of a double tap does nothing, whatever has come under the pointer by
// then, and nor does a tap on a button that has only just taken another's place.
import { showToast } from "./errors.js";
import { carryOver, take } from "./storage.js";

const DOUBLE_TAP_MS = 500;
const REACTION_MS = 250;
const SLOP = { mouse: 8, touch: 30 };
const CONTROLS = "button, a[href], i[hx-post], label, summary";
const COUNT_EVERY_TAP = "[data-repeat], [data-step], [data-add-row], label, summary";

// Where the pointer rests, what is there, and what happened there last. A keyboard's taps have no place.
let pointer = take("pointer") ?? {};
let keyboard = {};

// Its wording is left out: a price or a pool may be rewritten at any time, and the server checks those.
function meaningOf(control) {
  const parts = [control, control?.form].flatMap((element) =>
    ["id", "href", "hx-get", "hx-post", "hx-vals"].map((name) => element?.getAttribute(name)),
  );
  return control ? JSON.stringify([control.localName, ...parts]) : "";
}

const meaningAt = ({ x, y }) => (x === undefined ? "" : meaningOf(document.elementFromPoint(x, y)?.closest(CONTROLS)));

function moveTo({ clientX: x, clientY: y, pointerType }) {
  if (Math.hypot(x - pointer.x, y - pointer.y) <= (SLOP[pointerType] ?? SLOP.touch)) return;
  pointer = { x, y, meaning: meaningAt({ x, y }) };
}
addEventListener("pointermove", moveTo, true);
addEventListener("pointerdown", moveTo, true);
addEventListener("scroll", () => (pointer.meaning = meaningAt(pointer)), true);

addEventListener("keydown", ({ key }) => {
  if (key === "Enter" || key === " ") return;
  keyboard = {};
  pointer = {};
}, true);
addEventListener("input", () => (keyboard = {}), true);

new MutationObserver(() => {
  const meaning = meaningAt(pointer);
  if (meaning !== pointer.meaning) Object.assign(pointer, { meaning, changedAt: Date.now() });
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hx-get", "hx-post", "hx-vals", "open"] });

const within = (milliseconds, moment) => Date.now() - moment < milliseconds;

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  // A label passes its click on to its field.
  if (!control || !event.isTrusted || event.target.matches("input")) return;
  const spot = event.detail ? pointer : keyboard;
  const meaning = meaningOf(control);
  const counts = control.matches(COUNT_EVERY_TAP) && meaning === spot.tapped;
  if (counts || !(within(DOUBLE_TAP_MS, spot.tappedAt) || within(REACTION_MS, spot.changedAt))) {
    return Object.assign(spot, { tapped: meaning, tappedAt: Date.now() });
  }
  ignore(event);
  if (!within(DOUBLE_TAP_MS, spot.tappedAt)) showToast(document.body.dataset.moved);
}, true);

// The first half may have led to another page.
carryOver(() => ({ pointer: { ...pointer, changedAt: undefined } }));
pointer.meaning = meaningAt(pointer);
