"""Files as a page has them: downloads, a phone's share sheet, and a file picker."""

from collections.abc import Callable

from vga.host.browser import BrowserHost
from vga.host.browser.dom import Js, as_js

_MILLISECONDS_TO_DOWNLOAD = 60_000
_TYPES = {".png": "image/png", ".txt": "text/plain"}


class PageFiles:
    """The `Files` of a page. After sharing, `report` gets a text's key and the file's name."""

    def __init__(self, window: Js, host: BrowserHost, report: Callable[[str, str], object]) -> None:
        self.page: str = window.location.origin + window.location.pathname
        self.ask_to_open = host.ask_for_file
        self._window = window
        self._navigator = window.navigator
        self._host = host
        self._report = report

    def save(self, folder: str, stem: str, suffix: str, data: bytes) -> str:
        """Offer the file to a phone's share sheet, or else download it."""
        file = self._file(stem, suffix, data)
        offer = as_js({"files": [file]})
        can_share = hasattr(self._navigator, "canShare") and self._navigator.canShare(offer)
        is_ios_app = getattr(self._navigator, "standalone", False)  # where a download may save nothing
        if not (can_share and (self._host.touch or is_ios_app)):  # a desktop's sheet cannot save
            return self._download(file)

        def on_refusal(error: Js) -> None:
            if error.name == "AbortError" or is_ios_app:
                self._report("page.not_shared", file.name)
            else:  # Android shares only some kinds of file
                self._report("notice.saved", self._download(file))

        self._navigator.share(offer).then(lambda _: self._report("page.shared", file.name), on_refusal)
        return ""

    def download(self, stem: str, suffix: str, data: bytes) -> str:
        """Return the file's name. The browser chooses the folder, and numbers a name that is taken."""
        return self._download(self._file(stem, suffix, data))

    def _file(self, stem: str, suffix: str, data: bytes) -> Js:
        kind = _TYPES.get(suffix, "application/octet-stream")
        return self._window.File.new(as_js([data]), stem + suffix, as_js({"type": kind}))

    def _download(self, file: Js) -> str:
        window = self._window
        link = window.document.createElement("a")
        link.href, link.download = window.URL.createObjectURL(file), file.name
        link.click()
        window.setTimeout(window.URL.revokeObjectURL, _MILLISECONDS_TO_DOWNLOAD, link.href)
        return str(file.name)
