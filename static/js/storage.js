// What a page hands on to the next one in its tab, for the same user. iOS gives no chance to ask before Back.
const keyOf = (name) => `${document.body.dataset.user}:${name}`;
const sources = [];
let written = [];

export function take(name) {
  const value = sessionStorage.getItem(keyOf(name));
  sessionStorage.removeItem(keyOf(name));
  return JSON.parse(value);
}

// `source` gives values by name.
export const carryOver = (source) => sources.push(source);

function write() {
  takeBack();
  for (const [name, value] of sources.flatMap((source) => Object.entries(source()))) {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    written.push(name);
  }
}

function takeBack() {
  written.forEach(take);
  written = [];
}

export function forgetEverything() {
  sources.length = 0;
  sessionStorage.clear();
}

addEventListener("pagehide", write);
// A phone may end a page that is out of sight without a word.
document.addEventListener("visibilitychange", () => (document.hidden ? write() : takeBack()));
