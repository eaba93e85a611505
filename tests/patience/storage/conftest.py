import shutil

import pytest

from patience.rules import GAMES
from patience.storage import retrying
from patience.storage.schema import VERSION
from patience.storage.store import Store

from .playing import DATABASE, SAMPLES


@pytest.fixture(autouse=True)
def _short_wait_at_close(monkeypatch):
    monkeypatch.setattr(retrying, "LOCK_TIMEOUT_AT_CLOSE", 0.01)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Übung groß 日本 #1 100%41"


@pytest.fixture
def open_store(folder):
    """Starts another copy of the program on the same folder, or on another one of that name."""
    stores = []

    def open_store(elsewhere="", games=GAMES, **options):
        stores.append(Store(folder.with_name(elsewhere) if elsewhere else folder, games, **options))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture(params=range(1, VERSION + 1), ids="version {}".format)
def version(request):
    return request.param


@pytest.fixture
def sample(folder, version):
    """The path of a database of each version in turn, with the content that samples/README.md lists."""
    folder.mkdir()
    return shutil.copyfile(SAMPLES / f"version-{version}.sqlite3", folder / DATABASE)
