"""The game's page. It leaves out what no card game needs, to be small and to start quickly."""

import tomllib

from patience.art.icon import icon
from patience.art.palette import FELT, PALETTE

from .packages import ROOT, own_packages
from .site import Page

_SCRIPTS = ROOT / "patience" / "web" / "page"

_UNUSED_IN_STDLIB = """
    */__main__ __phello__ _markupbase _pydatetime _pyio _pyrepl _sysconfig* argparse asyncio/proactor_events
    asyncio/tools asyncio/windows_* bdb cProfile cmd code compileall concurrent/futures/process
    concurrent/interpreters configparser csv ctypes/macholib ctypes/util dbm difflib doctest email
    encodings/big5* encodings/cp1[01]* encodings/cp8[67]* encodings/cp[0679]* encodings/euc* encodings/gb*
    encodings/idna encodings/iso* encodings/koi* encodings/mac_[!r]* encodings/punycode encodings/shift*
    filecmp fileinput ftplib getopt getpass gettext html http imaplib importlib/metadata logging/config
    logging/handlers mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib
    poplib profile pstats pyclbr pydoc* pyodide/console pyodide/http runpy shelve smtplib socketserver
    stringprep symtable tabnanny tarfile timeit trace tracemalloc unittest urllib/re* urllib/robotparser
    wave wsgiref xml xmlrpc zipapp zoneinfo
"""
_UNUSED_IN_NUMPY = """
    numpy-* numpy/core numpy/ctypeslib numpy/fft numpy/lib/recfunctions numpy/linalg/lapack_lite numpy/ma
    numpy/polynomial numpy/random numpy/testing numpy/_core/_add_newdocs*
"""
# numpy imports these only to attach its documentation, so empty modules take their place.
_NUMPY_DOCS = {"numpy/_core/_add_newdocs.py": b"", "numpy/_core/_add_newdocs_scalars.py": b""}


def game_page() -> Page:
    red, green, blue = (level * 255 // 63 for level in PALETTE[FELT])
    return Page(
        title="PATIENCE",
        description="Card games in the manner of the 1994 DOS program.",
        icon=icon(),
        icon_background=(red, green, blue),
        texts=page_texts(),
        main=_SCRIPTS / "game.js",
        scripts={"indexed_db": _SCRIPTS / "indexed_db.js"},
        code={"patience": own_packages(with_game=True) | _NUMPY_DOCS},
        unused={"library": _UNUSED_IN_STDLIB, "numpy": _UNUSED_IN_NUMPY},
    )


def page_texts() -> dict[str, dict[str, str]]:
    """The start-up screen's messages by language: each `page.toml` without its sections."""
    texts = {}
    for file in sorted((ROOT / "patience" / "texts").glob("*/page.toml")):
        entries = tomllib.loads(file.read_text(encoding="utf-8")).items()
        texts[file.parent.name] = {name: text for name, text in entries if isinstance(text, str)}
    return texts
