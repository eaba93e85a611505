"""What the page keeps: games over a reload and between tabs, and itself for use offline."""

import gzip
import re

import pytest

from tests.patience.storage.playing import SAMPLES
from tests.patience.ui.helpers import winning_moves
from tests.patience.web.visitor import Visitor

GALLERY = winning_moves("bildergalerie")
UNTIL_ALONE_IN_THE_CACHE = """async mark => {
    for (let tries = 0; tries < 600; tries++) {
        const { installing, waiting } = await navigator.serviceWorker.ready;
        const [names, page] = [await caches.keys(), await (await caches.match("./"))?.text()];
        if (!installing && !waiting && names.length == 1 && page?.includes(mark)) return;
        await new Promise(done => setTimeout(done, 100));
    }
    throw new Error(`${mark} is not the one page in the cache`);
}"""

TRANSACTIONS_WHEN_HIDDEN_AND_SHOWN = """async script => {
    (await (await import(script)).openIndexedDb()).watch(() => {}, () => {});
    const { transaction } = IDBDatabase.prototype;
    return [true, false].map(hidden => {
        let count = 0;
        IDBDatabase.prototype.transaction = function (...all) {
            count += 1;
            return transaction.apply(this, all);
        };
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return count;
    });
}"""

OPENS_THOUGH_BUSY = """async script => {
    const opening = (await import(script)).openIndexedDb();
    for (const end = Date.now() + 11000; Date.now() < end; );
    return Boolean(await opening);
}"""

NOTE_CONNECTION_AND_PERSIST = """
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) {
        return transaction.apply((window.connection = this), all);
    };
    if (navigator.storage) navigator.storage.persist = async () => (localStorage.persists = "asked");
"""

PUT_AS_THE_LAST_RELEASE_DID = """copies => new Promise(done => {
    const request = indexedDB.open("patience-dos", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("copies", { keyPath: "key" });
        for (const key in copies) store.put({ key, bytes: new Uint8Array(copies[key]), replaced: [] });
    };
    request.onsuccess = () => done(request.result.close());
})"""

FAIL_TO_READ_AND_NOTE_DURABILITY = """
    const { get, put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
        if (key != "missing") return get.call(this, key);
        const request = { error: new DOMException("Data lost due to missing file", "NotReadableError") };
        setTimeout(() => request.onerror(new Event("error")));
        return request;
    };
    IDBObjectStore.prototype.put = function (record) {
        if (record.replaced.length) localStorage[this.transaction.durability] = "used";
        return put.call(this, record);
    };
"""


def names(moves):
    return list(map(str, moves))


def test_each_move_survives_a_reload_and_a_closed_tab_at_once(new_profile, url):
    profile = new_profile()
    visitor = Visitor.at_table(profile, url)
    visitor.play(*GALLERY[:6])
    visitor.page.keyboard.press("d")
    visitor.reload()
    assert visitor.moves_stored() == names(GALLERY[:7])
    visitor.history.play(GALLERY[6])
    visitor.play(GALLERY[7])
    visitor.page.close()
    assert Visitor(profile, url).moves_stored() == names(GALLERY[:8])


def test_a_last_put_that_is_dropped_takes_nothing_with_it(new_profile, url):
    """WebKit does that as the page closes."""
    visitor = Visitor.at_table(new_profile(), url)
    visitor.play(*GALLERY[:2])
    visitor.page.evaluate("""() => addEventListener("beforeunload", () => {
        IDBObjectStore.prototype.put = () => ({});
        tab.store.set_setting("last", "lost");
    })""")
    visitor.reload()
    assert visitor.moves_stored() == names(GALLERY[:2])
    assert "last" not in visitor.ask("tab.store.settings()")


def test_a_reload_stays_with_the_deal_that_followed_the_links_and_with_its_pause(new_profile, url):
    visitor = Visitor.at_table(new_profile(), url)
    visitor.press("New")
    visitor.settle()
    deal = visitor.ask(on_table := "shell.context.stack.top.history.deal")
    visitor.page.keyboard.press("p")
    assert visitor.top() == "Pause"
    visitor.reload()
    assert visitor.top() == "Pause"
    visitor.page.keyboard.press("p")
    visitor.frame()
    assert visitor.ask(on_table) == deal != 2


def test_a_hidden_page_does_not_lock_the_storage(new_profile, url, site):
    """WebKit freezes a page that is left, and the next one would wait for its transaction for ever."""
    (script,) = (url + name for name in site if "-indexed_db-" in name)
    page = new_profile().new_page()
    page.route("**/patience-python-*", lambda route: None)
    page.goto(url)
    assert page.evaluate(TRANSACTIONS_WHEN_HIDDEN_AND_SHOWN, script) == [0, 1]


def test_two_tabs_lose_nothing(new_profile, url):
    profile = new_profile()
    games = ["bildergalerie", "sieben_bis_as"]
    visitors = [Visitor.at_table(profile, url, game) for game in games]
    for number in range(4):
        for game, visitor in zip(games, visitors, strict=True):
            visitor.page.bring_to_front()
            visitor.play(winning_moves(game)[number])
    # At the same moment, and before either hears of the other.
    moment = visitors[0].page.evaluate("Date.now() + 1000")
    for name, visitor in zip("ab", visitors, strict=True):
        visitor.page.evaluate(
            """([name, moment]) => { setTimeout(() => {
                while (Date.now() < moment);
                tab.store.set_setting(name, "set");
                tab.store.sync();
                tab.host.close();
            }, moment - Date.now() - 200) }""",
            [name, moment],
        )
    for visitor in visitors:
        visitor.page.wait_for_selector("pre")
        visitor.page.close()
    later = Visitor(profile, url)
    stored = (
        "{game.name: tab.store.unfinished(game).history.cursor for game in tab.store.games_in_progress()}"
    )
    assert later.ask(stored) == dict.fromkeys(games, 4)
    assert {"a", "b"} <= set(later.ask("tab.store.settings()"))


def test_one_game_in_two_tabs_stays_one(new_profile, url):
    profile = new_profile()
    first = Visitor.at_table(profile, url)
    first.play(GALLERY[0])
    second = Visitor.at_table(profile, url)
    second.history = first.history
    second.play(*GALLERY[1:3])
    first.page.bring_to_front()
    first.until("shell.context.stack.top.history.cursor == 3")
    first.play(GALLERY[3])
    second.until("tab.store.unfinished().history.cursor == 4")
    assert second.ask("len(tab.store.unfinished_games(tab.store.games_in_progress()[0]))") == 1


def test_a_page_that_is_busy_for_long_still_gets_its_storage(new_profile, url, site):
    (script,) = (url + name for name in site if "-indexed_db-" in name)
    page = new_profile().new_page()
    page.route("**/patience-python-*", lambda route: None)
    page.goto(url)
    assert page.evaluate(OPENS_THOUGH_BUSY, script)


def test_a_connection_that_was_closed_is_opened_again(new_profile, url):
    profile = new_profile()
    profile.add_init_script(NOTE_CONNECTION_AND_PERSIST)
    visitor = Visitor.at_table(profile, url)
    visitor.page.evaluate("connection.close()")
    visitor.play(*GALLERY[:2])
    visitor.until("not tab.store._replacing")
    visitor.reload()
    assert visitor.moves_stored() == names(GALLERY[:2])
    assert visitor.page.evaluate("localStorage.persists") is None
    visitor.press("New", "Yes")
    visitor.page.wait_for_function("localStorage.persists")


def test_old_snapshots_open_whole_and_saving_goes_on_beside_one_that_cannot_be_read(new_profile, url):
    profile = new_profile()
    profile.add_init_script(FAIL_TO_READ_AND_NOTE_DURABILITY)
    page = profile.new_page()
    page.goto(f"{url}manifest.json")
    copies = {path.stem: list(path.read_bytes()) for path in (SAMPLES / "shelf-2").glob("*.sqlite3")}
    page.evaluate(PUT_AS_THE_LAST_RELEASE_DID, copies | {"missing": [0]})
    visitor = Visitor(profile, url)
    assert "Scores unreadable" in visitor.text()
    for _ in range(2):
        visitor.until("not tab.store._replacing")
        visitor.reload()
        assert visitor.ask("tab.store.last_result().name") == "B"
        games = "tab.store.unfinished_games(tab.store.games_in_progress()[0])"
        assert visitor.ask(f"[game.moves for game in {games}]") == [4, 3]
        assert visitor.top() == "Welcome"
    durabilities = "['default', 'relaxed', 'strict'].filter(name => localStorage[name])"
    assert visitor.page.evaluate(durabilities) == ["strict"]


@pytest.mark.parametrize(
    "denial",
    [
        "Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('denied') } })",
        "IDBTransaction.prototype.commit = IDBTransaction.prototype.abort",
    ],
    ids=["denied", "full"],
)
def test_without_storage_the_game_says_so_once_and_plays_on(new_profile, url, denial):
    profile = new_profile(service_workers="block")
    profile.add_init_script(denial)
    visitor = Visitor.at_table(profile, url)
    assert "Cannot save" in visitor.text()
    visitor.press("OK")
    visitor.play(*GALLERY[:2])
    assert "Cannot save" not in visitor.text()
    assert visitor.moves_stored() == names(GALLERY[:2])


def test_it_installs_works_offline_and_takes_a_new_build(new_profile, site, tmp_path):
    from patience.builder.server import Server
    from patience.builder.site import with_service_worker, write

    write(site, tmp_path)
    with Server(tmp_path) as server:
        visitor = Visitor(new_profile(), server.url)
        visitor.page.evaluate(UNTIL_ALONE_IN_THE_CACHE, "<title>PATIENCE<")
        errors = visitor.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        page = site["index.html"].replace(b"<title>PATIENCE<", b"<title>NEW<")
        write(
            with_service_worker(page, site["manifest.json"], {k: v for k, v in site.items() if "/" in k}),
            tmp_path,
        )
        visitor.reload()
        assert visitor.page.title() == "NEW"
        visitor.page.evaluate(UNTIL_ALONE_IN_THE_CACHE, "<title>NEW<")
    visitor.devtools.send("Network.clearBrowserCache")
    visitor.go(f"{server.url}index.html?deal=1994")
    assert (visitor.page.title(), visitor.ask("tab.store.unfinished().history.deal")) == ("NEW", 1994)


@pytest.mark.parametrize(
    ("asset", "answer", "message"),
    [
        ("numpy", {"status": 404}, r"Error reading assets/patience-numpy-\w+\.bin\nHTTP 404"),
        ("python", {"body": b"\x1f\x8b\x08"}, "The download broke off, or the file is damaged"),
        ("python", {"body": gzip.compress(b"no program")}, "This browser is too old"),
        ("library", None, "The server does not answer"),
        ("pyodide", {"status": 500}, "Error reading assets/patience-pyodide"),
    ],
    ids=["missing", "cut off", "no WebAssembly", "no answer", "script"],
)
def test_a_failed_load_says_why(new_profile, url, asset, answer, message):
    profile = new_profile()
    profile.route(
        f"**/patience-{asset}-*", lambda route: route.fulfill(**answer) if answer else route.abort()
    )
    with pytest.raises(RuntimeError, match=re.compile(f"PATIENCE cannot start.*{message}", re.DOTALL)):
        Visitor(profile, url)


def test_the_start_up_text_shows_what_has_arrived(new_profile, url):
    page = new_profile().new_page()
    page.route("**/patience-numpy-*", lambda route: None)
    page.goto(f"{url}?lang=de")
    page.get_by_text(re.compile(r"LIBRARY +■{16} +1\d{3} KB")).wait_for()
    assert re.search(r"NUMPY +·{16} +0 KB", page.inner_text("pre"))


def test_the_end_and_an_error_lead_to_a_prompt_that_starts_again(new_profile, url):
    visitor = Visitor.at_table(new_profile(), url)
    visitor.play(GALLERY[0])
    visitor.ask("shell.tick = lambda: 1 / 0")
    assert "ZeroDivisionError" in visitor.page.get_by_text("An unexpected error").inner_text()
    with visitor.page.expect_navigation():
        visitor.page.keyboard.press("Enter")
    visitor.arrive()
    assert visitor.moves_stored() == names(GALLERY[:1])
    visitor.press("Menu", "Save and go to the main menu", "Quit")
    visitor.page.get_by_text("Thank you for playing").wait_for()
