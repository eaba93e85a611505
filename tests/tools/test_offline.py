"""The service worker, on servers that misbehave. A page without Python is enough for it."""

import hashlib

import pytest

SCRIPT = b"document.title = 'right'"
ASSET = f"assets/patience-code-{hashlib.sha256(SCRIPT).hexdigest()[:12]}.bin"
PAGE = f"""<meta name="build" content="">
<script>fetch('{ASSET}').then((answer) => answer.text()).then(eval)</script>""".encode()
MANIFEST = b'{"icons": []}'
# Gives the state in which the worker comes to rest.
INSTALL = """async () => {
  const worker = (await navigator.serviceWorker.register("service-worker.js")).installing;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => (worker.onstatechange = changed));
  }
  return worker.state;
}"""


@pytest.fixture
def server(chromium, tmp_path):
    """Its `wrong` lists the answers that a path gets, as (status, body), before it gets the right one."""
    from patience.builder.server import Server
    from patience.builder.site import with_service_worker, write

    write(with_service_worker(PAGE, MANIFEST, {ASSET: SCRIPT}), tmp_path)
    server = Server(tmp_path)
    server.wrong, original = {}, server.RequestHandlerClass

    class Handler(original.func):
        def do_GET(self):  # noqa: N802
            if not (answers := server.wrong.get(self.path[1:])):
                return super().do_GET()
            status, body = answers.pop()
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.send_header("Cache-Control", "max-age=1000")
            self.send_header("Location", "./")
            self.end_headers()
            return self.wfile.write(body)

    server.RequestHandlerClass = lambda *arguments: Handler(*arguments, **original.keywords)
    return server


def works_offline(page, url):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(url)
    page.wait_for_function("document.title")
    return page.title() == "right"


@pytest.mark.parametrize("path", [ASSET, "index.html"])
def test_only_checked_content_is_kept(new_profile, server, path):
    page = new_profile().new_page()
    with server:
        page.goto(f"{server.url}manifest.json")
        server.wrong[path] = [(200, b"<title>Please log in</title>")]
        assert page.evaluate(INSTALL) == "activated"
    assert not server.wrong[path]
    assert works_offline(page, server.url)


def test_a_build_that_stays_damaged_is_stored_at_a_later_visit(new_profile, server):
    page = new_profile().new_page()
    with server:
        page.goto(f"{server.url}manifest.json")
        server.wrong[ASSET] = [(200, b"<title>Please log in</title>")] * 2
        assert [page.evaluate(INSTALL), page.evaluate(INSTALL)] == ["redundant", "activated"]
    assert works_offline(page, server.url)


@pytest.mark.parametrize("stale", ["index.html", "manifest.json"])
def test_a_file_of_another_build_is_never_stored(new_profile, server, stale):
    from patience.builder.site import with_service_worker

    other = with_service_worker(
        PAGE + b"<script src=old.js></script>", b'{"icons": [{"src": "old.png"}]}', {ASSET: SCRIPT}
    )
    page = new_profile().new_page()
    with server:
        page.goto(f"{server.url}manifest.json")
        server.wrong = {path: [(200, other[stale])] * 99 for path in (stale, "")}
        assert page.evaluate(INSTALL) == "redundant"
        server.wrong = {}
        assert page.evaluate(INSTALL) == "activated"
    assert works_offline(page, server.url)


@pytest.mark.parametrize(("path", "status"), [("", 404), ("", 200), ("index.html", 308)])
def test_a_server_may_know_only_one_of_the_pages_two_names(new_profile, server, path, status):
    page = new_profile().new_page()
    server.wrong[path] = [(status, b"<title>Something else</title>")] * 99
    with server:
        page.goto(f"{server.url}manifest.json")
        assert page.evaluate(INSTALL) == "activated"
        assert works_offline(page, f"{server.url}index.html")
    assert works_offline(page, f"{server.url}index.html")
