import os

import pytest
from playwright.sync_api import sync_playwright

from tests.chromium import find_chromium

NO_CHROMIUM = "NO CHROMIUM, SO THE BROWSER TESTS DID NOT RUN. Install it, or set CHROMIUM to its path."


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    if path is None:
        if os.environ.get("CI") == "true":
            pytest.fail(NO_CHROMIUM, pytrace=False)
        pytest.skip(NO_CHROMIUM)
    # Playwright keeps an event loop running in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()
