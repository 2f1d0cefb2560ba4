"""What a frame costs in Chromium, beside a bare page that fills a canvas of the same size.

Run from the repository's root: python -m benchmarks.bench_page_frames
The exit status is 1 if a target is missed.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.support.browser import (
    DESKTOP,
    UPRIGHT,
    Fingers,
    chromium,
    run_python,
    serving,
    visit,
    with_python_exposed,
)
from tilecade.site.files import site_files

SECONDS = 15
THROTTLING = 4
TILECADE = str(Path(sys.executable).with_name("tilecade"))
# Flat stacking, near enough: a piece at each wall and one in the middle.
BLOCKS_KEYS = (*["Left"] * 4, "Hard drop", "Soft drop", "Hard drop", *["Right"] * 4, "Hard drop")
CHIPS_KEYS = ("Left", "Left", "Right", "Right")
KEYS = {"Left": "ArrowLeft", "Right": "ArrowRight", "Soft drop": "ArrowDown", "Hard drop": "Space"}
BARE = """<canvas width="640" height="360" style="width: 100%"></canvas><script>
const image = new ImageData(640, 360), pixels = new Int32Array(image.data.buffer);
(function frame(now) {
  pixels.fill(0xff000000 | now);
  document.querySelector("canvas").getContext("2d").putImageData(image, 0, 0);
  requestAnimationFrame(frame);
})(0);
</script>"""
STEPS = "program.app.screen.recording.match.frame"


def frame_costs(browser: Browser, page: Page, play: Callable[[], None]) -> list[float]:
    """Return the CPU milliseconds of each task that ran a frame: script, layout and painting."""
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=page, categories=categories)
    play()
    events = [each for each in json.loads(browser.stop_tracing())["traceEvents"] if "tdur" in each]
    costs, tasks = {}, {}
    for event in sorted(events, key=lambda each: (each["ts"], -each["dur"])):
        if event["name"] == "RunTask":
            tasks[event["tid"]] = event
        elif event["name"] == "FireAnimationFrame" and (task := tasks.get(event["tid"])):
            costs[task["ts"]] = task["tdur"] / 1000
    return list(costs.values())


def pressing(page: Page, keys: tuple[str, ...]) -> Callable[[], None]:
    """On a phone it taps the buttons that have those names."""
    fingers = Fingers(page) if page.locator("#buttons button").count() else None

    def play() -> None:
        end = time.monotonic() + SECONDS
        for key in cycle(keys):
            if fingers:
                fingers.tap(key)
            else:
                page.keyboard.press(KEYS[key], delay=50)
            page.wait_for_timeout(200)
            if time.monotonic() > end:
                break
        if page.locator("#menu").is_visible():
            raise SystemExit("the game stopped before it was measured")

    return play


@contextmanager
def seven_bots() -> Iterator[str]:
    """Yield the address of a server whose match starts when an eighth player has a name."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        place = f"127.0.0.1:{(port := spare.getsockname()[1])}"
    commands = [["serve", "--bind", "127.0.0.1", "--port", str(port), "--start-at", "8"]]
    commands += [["join", place, "--bot", "2", "--name", f"Bot {number}"] for number in range(7)]
    with ExitStack() as stack:
        for command in commands:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(subprocess.Popen([TILECADE, "blocks", *command], **quiet))
            stack.callback(process.terminate)
            time.sleep(2 if command[0] == "serve" else 0.3)
        yield f"http://{place}/"


def eight_boards(browser: Browser, device: dict) -> list[float]:
    with seven_bots() as address, browser.new_context(**device) as context:
        page = visit(context, address)
        page.get_by_role("button", name="Play").click()
        page.get_by_role("textbox").fill("Page")
        page.get_by_role("button", name="OK").click()
        page.locator("#menu").wait_for(state="hidden")
        page.wait_for_timeout(3000)
        return frame_costs(browser, page, pressing(page, BLOCKS_KEYS))


@contextmanager
def throttled(browser: Browser, address: str, *choices: str) -> Iterator[Page]:
    with browser.new_context(**UPRIGHT) as context:
        page = visit(with_python_exposed(context), address)
        for choice in choices:
            page.get_by_role("button", name=choice).first.click()
        page.wait_for_timeout(3000)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})
        yield page


def bare(browser: Browser) -> list[float]:
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.set_content(BARE)
        return frame_costs(browser, page, lambda: page.wait_for_timeout(5000))


def summary(name: str, costs: list[float], target: float | None = None) -> tuple[str, bool]:
    p99 = statistics.quantiles(costs, n=100)[-1]
    line = (
        f"{name}: {len(costs)} frames, median {statistics.median(costs):.1f} ms, p99 {p99:.1f} ms"
    )
    return (f"{line} (target {target})", p99 <= target) if target else (line, True)


def measure(browser: Browser, address: str) -> Iterator[tuple[str, bool]]:
    yield summary("a bare page", bare(browser))
    yield summary("eight boards, desktop", eight_boards(browser, DESKTOP), 6)
    yield summary("eight boards, phone", eight_boards(browser, UPRIGHT), 6)
    with throttled(browser, address, "Blocks", "Start") as page:
        steps, began = run_python(page, STEPS), time.monotonic()
        costs = frame_costs(browser, page, pressing(page, BLOCKS_KEYS))
        speed = (run_python(page, STEPS) - steps) / (time.monotonic() - began)
        yield summary(f"solo blocks, throttled {THROTTLING} times", costs, 16)
        yield f"its steps a second: {speed:.1f} (target 60)", speed > 59
    with throttled(browser, address, "Chips", "builtin", "Play") as page:
        while page.locator("#menu").is_visible():  # the story
            page.get_by_role("button", name="skip").click()
            page.wait_for_timeout(500)
        costs = frame_costs(browser, page, pressing(page, CHIPS_KEYS))
        yield summary(f"chips, throttled {THROTTLING} times", costs, 16)


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILECADE_HOME"] = home
        with serving(site_files({"way": "everything"})) as address, chromium() as browser:
            print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            for line, met in measure(browser, address):
                print("met   " if met else "MISSED", line, flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
