import subprocess
import sys
import threading

import pytest

from tests.support.waiting import wait_for
from tilecade.desktop.platform import Workers


def test_a_function_runs_while_the_frames_go_on():
    go = threading.Event()
    job = Workers().run(lambda: go.wait() and "finished")
    assert not job.done()
    go.set()
    wait_for(job.done)
    assert job.result() == "finished"


def test_its_error_is_raised_to_whoever_asks_for_the_result():
    job = Workers().run(lambda: 1 / 0)
    wait_for(job.done)
    with pytest.raises(ZeroDivisionError):
        job.result()


def test_the_first_menu_needs_no_network_or_process_library():
    script = """
import sys
from tilecade.cli.faces import new_app
from tilecade.play.home import Home
with new_app() as app:
    app.push(Home(app))
    app.view()
    print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"asyncio", "multiprocessing", "websockets", "zeroconf"} & set(loaded)
