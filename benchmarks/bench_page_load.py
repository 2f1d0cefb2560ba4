"""What a visit to the page costs, up to its first menu: bytes, and Chromium's CPU time.

The host is Python's http.server, which compresses nothing and sends no Cache-Control. The CPU time
is that of all Chromium's processes, from an open blank tab. Each first visit has a new browser.
"""

import statistics
import tempfile
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.support.browser import DESKTOP, chromium
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.site.files import site_files
from tilecade.site.folder import write_site
from tilecade.site.pack import pack_site

VISITS = 3
SITES = {
    "everything": lambda: site_files({"way": "everything"}),
    "the built-in pack": lambda: pack_site(builtin_pack(), with_solutions=False),
    "a match": lambda: site_files({"way": "match"}),
}
# Playwright's own waiting would poll, and be counted.
FIRST_MENU = """() => new Promise((done, failed) => {
    const cover = document.querySelector("#cover");
    const look = () => {
        if (cover.hidden) requestAnimationFrame(() => done());
        else if (cover.querySelector("progress").hidden) failed(cover.innerText);
    };
    new MutationObserver(look).observe(cover, { attributeFilter: ["hidden"], subtree: true });
    look();
})"""
sent = []  # the size of each answer


class Host(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        sent.append(target.write(source.read()))

    def log_message(self, *_):
        pass


def cpu_seconds(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in processes}


def visit(browser, context, address):
    """Return the bytes and the CPU seconds."""
    page = context.new_page()
    page.wait_for_timeout(1500)  # for the browser's own start to end
    sent.clear()
    before = cpu_seconds(browser)
    page.goto(address)
    page.evaluate(FIRST_MENU)
    spent = sum(after - before.get(each, 0) for each, after in cpu_seconds(browser).items())
    page.close()
    return sum(sent), spent


def visits(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        for _ in range(VISITS):
            with chromium() as browser:
                context, address = (
                    browser.new_context(**DESKTOP),
                    f"http://127.0.0.1:{server.server_port}/",
                )
                yield (*visit(browser, context, address), *visit(browser, context, address))
        server.shutdown()


def main():
    for name, build in SITES.items():
        started = time.process_time()
        files = build()
        building = time.process_time() - started
        with tempfile.TemporaryDirectory() as folder:
            write_site(files, Path(folder))
            first, cpu, second, again = map(statistics.median, zip(*visits(folder), strict=True))
        print(
            f"{name}: built in {building:.2f} s; first visit {first / 1e6:.2f} MB, {cpu:.2f} s;"
            f" second {second / 1e3:.0f} kB, {again:.2f} s"
        )


if __name__ == "__main__":
    main()
