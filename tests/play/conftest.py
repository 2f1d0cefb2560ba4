import os
import random

import pytest


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """Games draw their seeds from the system. Here they are the same on every run."""
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)
