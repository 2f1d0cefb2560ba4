"""Chromium, and a web server on loopback for a site's files."""

import base64
import mimetypes
import pickle
import shutil
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
_PHONE = {"device_scale_factor": 2, "has_touch": True, "is_mobile": True}
UPRIGHT = {"viewport": {"width": 360, "height": 640}, **_PHONE}
SIDEWAYS = {"viewport": {"width": 640, "height": 360}, **_PHONE}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}


_running = []


@contextmanager
def chromium():
    """Playwright cannot be started twice, so an inner use shares the outer one's browser."""
    if _running:
        yield _running[0]
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        _running.append(browser)
        try:
            yield browser
        finally:
            _running.clear()
            browser.close()


@contextmanager
def serving(files, under="/some/path/"):
    """Serve files as a plain web host does, and yield their address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = urlsplit(self.path).path.removeprefix(under) or "index.html"
            if name not in files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            self.wfile.write(files[name])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{under}"
        finally:
            server.shutdown()


def visit(context, address):
    """Return a page that has loaded. Its `errors` has what went wrong in it."""
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.goto(address)
    wait_until_loaded(page)
    return page


def wait_until_loaded(page):
    page.locator("#cover progress").wait_for(state="hidden", timeout=120_000)
    assert page.locator("#cover").is_hidden(), page.locator("#cover").inner_text()


def with_python_exposed(context):
    """Let `run_python` reach into the pages of a context, by wrapping the loader."""
    wrapper = """
        import { loadPython as load } from "./load.js?itself";
        export * from "./load.js?itself";
        export const loadPython = async (...given) => (globalThis.python = await load(...given));
    """
    context.route("**/load.js", lambda it: it.fulfill(body=wrapper, content_type="text/javascript"))
    return context


def run_python(page, code):
    """Return the value of the code's last line. It can use `program`, the one that is running."""
    find = (
        "if 'program' not in globals():\n"
        "    import gc; gc.unfreeze()\n"
        "    program, = (it for it in gc.get_objects() if type(it).__name__ == 'Program')\n"
        "    gc.freeze()\n"
    )
    return page.evaluate("code => python.runPython(code)", find + code)


def show_still(page, view):
    """Make a page draw a view, and nothing else."""
    code = f"""
import base64, pickle
from tilecade.play.app import Screen
class Still(Screen):
    shown = pickle.loads(base64.b64decode({base64.b64encode(pickle.dumps(view))}))
    def view(self):
        return self.shown
    def handle(self, event):
        pass
program.app.return_to(program.app.screens[0])
program.app.push(Still(program.app))
"""
    run_python(page, code)
    frames(page, 3)


def button(page, name):
    return page.get_by_role("button", name=name).first


def frames(page, count):
    page.evaluate(
        "async count => { while (count--) await new Promise(requestAnimationFrame); }", count
    )


class Fingers:
    """Real touches on a game's buttons, any number at once."""

    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._down = {}
        self._ids = count()

    def hold(self, name):
        self._down[name] = {"id": next(self._ids), **self._middle_of(name)}
        self._send("touchStart", self._down.values())

    def slide(self, name, to):
        self._down[to] = self._down.pop(name) | self._middle_of(to)
        self._send("touchMove", self._down.values())

    def lift(self, name):
        self._send("touchEnd", [self._down.pop(name)])

    def tap(self, *names):
        for name in names:
            self.hold(name)
            self.lift(name)

    def _middle_of(self, name):
        box = self._page.locator("#buttons").get_by_label(name, exact=True).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*points]})
