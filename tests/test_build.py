"""`pip install .` where there is no C compiler. CI's `make test-compiled` covers the other way."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.command import tilecade
from tests.support.needs import REPOSITORY


def test_a_checkout_runs_pure_python():
    assert tilecade("--version").stdout.endswith("(pure Python)\n")


@pytest.mark.corpus
def test_with_no_compiler_the_wheel_is_pure_and_whole(tmp_path):
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, REPOSITORY]
    subprocess.run(command, env=os.environ | {"CC": "no-such-compiler"}, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.name.endswith("-py3-none-any.whl")
    assert "tilecade/assets/font/6x10.pcf" in zipfile.ZipFile(wheel).namelist()
    assert not [*(REPOSITORY / "src").rglob("*.so"), *(REPOSITORY / "src").rglob("*.c")]
