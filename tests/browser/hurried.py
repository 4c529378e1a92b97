"""A visitor who double-clicks everything, on a slow line."""

import time
from contextlib import nullcontext
from urllib.parse import urlsplit

from django.urls import resolve

LATENCY_MS, GAP_MS = 100, 250
# However busy the machine is, the page's clock puts the two clicks no further apart than the gap.
_HOLD_THE_CLOCK = """
const now = Date.now;
Date.now = () => Math.min(now(), Number(sessionStorage.getItem("clock-stops-at")) || Infinity);
"""


def slow_down(visitor, upload=-1):
    """Until the session that it gives is detached."""
    session = visitor.page.context.new_cdp_session(visitor.page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": upload}
    session.send("Network.emulateNetworkConditions", conditions)
    return session


class Hurried:
    def __init__(self, visitor, used=None):
        self.visitor, self.page = visitor, visitor.page
        self.used, self._writes = set() if used is None else used, []
        self.page.context.add_init_script(_HOLD_THE_CLOCK)
        self.page.on("request", self._note)
        slow_down(visitor)

    def __getattr__(self, name):
        return getattr(self.visitor, name)

    def _note(self, request):
        if request.method == "POST" and ("x-action-key" in request.headers or request.is_navigation_request()):
            self._writes.append(resolve(urlsplit(request.url).path).view_name)

    def twice(self, control, within=None, *, writes=1, leaves=False):
        """Two clicks at one place, whatever is there by the second. Nothing may be refused, or sent more than once."""
        control = self.button(control, within).first if isinstance(control, str) else control
        self.page.mouse.move(0, 0)
        control.hover()
        self.wait_until_idle()
        self.page.mouse.move(0, 0)
        control.hover()
        self._writes.clear()
        self.page.evaluate("gap => sessionStorage.setItem('clock-stops-at', Date.now() + gap)", GAP_MS)
        with self.page.expect_navigation() if leaves else nullcontext():
            for pause in (GAP_MS, 0):
                self.page.mouse.down()
                self.page.mouse.up()
                time.sleep(pause / 1000)
        self.wait_until_idle()
        self.page.evaluate("() => sessionStorage.removeItem('clock-stops-at')")
        assert len(self._writes) == writes, self._writes
        assert self.page.locator("field-error, .errorlist, .alert:visible").all_inner_texts() == []
        self.used.update(self._writes)
