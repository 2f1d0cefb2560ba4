import os
import signal

import pytest

from tests.support.needs import NO_SHARED

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# A shell's background jobs ignore these, and so would the programs that tests send them to.
signal.signal(signal.SIGINT, signal.default_int_handler)
for name in ("SIGQUIT", "SIGHUP"):
    if hasattr(signal, name):
        signal.signal(getattr(signal, name), signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips",
        action="store_true",
        help="count a skip as a failure, unless it is for want of the whole ../shared folder",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips") and NO_SHARED not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty profile, so that no test touches the user's own."""
    path = tmp_path / "home"
    monkeypatch.setenv("TILECADE_HOME", str(path))
    monkeypatch.setenv("TWORLDDIR", str(tmp_path / "no Tile World"))
    monkeypatch.setenv("TWORLDSAVEDIR", str(tmp_path / "no Tile World"))
    return path
