import pytest
from hypothesis import settings

pytest_plugins = ["mouse.testing", "tests.browser"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")

NEED_A_BROWSER_OR_A_WINDOW = {"runtime", "chromium", "desktop", "open_window", "managed", "bare"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if NEED_A_BROWSER_OR_A_WINDOW.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if not item.get_closest_marker("xdist_group"):  # a file's tests share fixtures, so they stay together
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
