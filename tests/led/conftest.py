import socket

import pytest

from tests.support.waiting import PATIENCE_SECONDS


@pytest.fixture
def wled():
    """A loopback socket, in place of a panel on the network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(PATIENCE_SECONDS)
        yield listener
