import os
import random

import pytest

from tests.support.street import Street


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    """Games draw their seeds from the system. Here they are the same on every run."""
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)


@pytest.fixture(autouse=True)
def street(monkeypatch):
    """For every test, so that no key, however random, reaches a real network."""
    street = Street()
    street.stand_in(monkeypatch)
    return street
