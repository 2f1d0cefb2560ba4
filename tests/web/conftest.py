import pytest

from tests.support import needs


@pytest.fixture(scope="session")
def runtime():
    return needs.runtime()


@pytest.fixture(scope="session")
def browser(runtime):
    needs.program("chromium")
    from tests.support.browser import chromium

    with chromium() as browser:
        yield browser
