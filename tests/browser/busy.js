// Marks the page while it has a request under way or a short timer set, such as a preview's or a redraw's.
(() => {
  const LONGEST_PAUSE_MS = 350;
  const unfinished = new Set();
  const mark = () => document.documentElement?.toggleAttribute("data-test-busy", unfinished.size > 0);
  const begin = (work) => (unfinished.add(work), mark());
  const end = (work) => (unfinished.delete(work), mark());

  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (act, delay = 0) => {
    const timer = setTimeout(() => {
      try {
        act();
      } finally {
        end(timer);
      }
    }, delay);
    if (delay <= LONGEST_PAUSE_MS) begin(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (clearTimeout(timer), end(timer));

  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    begin(this);
    this.addEventListener("loadend", () => setTimeout(() => end(this)));
    send.call(this, body);
  };
})();
