"""Makes and writes a site's files. An asset has its hash in its name, so no cache can mix two builds."""

import base64
import hashlib
import html
import json
import re
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from vga.checks import Bytes

from . import artwork, packages
from .packages import ROOT, BuildError
from .runtime import Runtime
from .trees import Tree, gzipped, without, zipped

#: The HTML and JavaScript that all pages share.
TEMPLATES = Path(__file__).with_name("page")
_GENERATOR_TAG = b'<meta name="generator" content="patience-dos">'
_BUILD_NAME = re.compile(rb'(?<=<meta name="build" content=")\w*')
_ASSET = re.compile(r"patience-[a-z_]+-[0-9a-f]{12}\.[a-z]+")


@dataclass(frozen=True)
class Page:
    """What is particular to one site: its title, icon, texts and code."""

    title: str
    description: str
    icon: Bytes
    icon_background: tuple[int, int, int]
    #: The start-up screen's messages, by language.
    texts: dict[str, dict[str, str]]
    #: The JavaScript with the function `run`, and the modules that it may load by name.
    main: Path
    scripts: dict[str, Path] = field(default_factory=dict)
    #: Python to compile, by its name on the start-up screen.
    code: dict[str, Tree] = field(default_factory=dict)
    #: What to leave out of "library" and "numpy".
    unused: dict[str, str] = field(default_factory=dict)
    #: Files that are not compiled, so that a traceback can quote them.
    sources: Tree = field(default_factory=dict)
    #: The source file to run.
    program: str | None = None


def build(page: Page, runtime: Runtime) -> Tree:
    """All files of the site."""
    pyodide = runtime.pyodide
    assets: Tree = {}

    def add(name: str, suffix: str, content: bytes) -> str:
        assets[url := f"assets/patience-{name}-{_hash(content)}{suffix}"] = content
        return url

    # Not ".gz" and ".mjs": some servers unpack the one, and do not know the other.
    packed = {"python": runtime.gzipped("pyodide.asm.wasm"), "runtime": runtime.gzipped("pyodide.asm.mjs")}
    for name, tree in (runtime.libraries | page.code).items():
        unused = page.unused.get(name, "")
        packed[name] = runtime.compiled(without(unused, tree), f"{name}-cut" if unused else name)
    if page.sources:
        packed["program"] = gzipped(zipped(page.sources))
    archives = {name: {"url": add(name, ".bin", data), "size": len(data)} for name, data in packed.items()}
    scripts = {name: add(name, ".js", path.read_bytes()) for name, path in page.scripts.items()}
    scripts["pyodide"] = add("pyodide", ".js", pyodide["pyodide.mjs"])
    icons = {
        size: add("icon", ".png", artwork.app_icon(page.icon, page.icon_background, size))
        for size in (192, 512)
    }
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    facts = {"archives": archives, "scripts": scripts, "lock": lock, "texts": page.texts}
    index = _index(
        title=html.escape(page.title),
        command=html.escape(page.title.upper()),
        description=html.escape(page.description),
        icon=add("icon", ".png", artwork.tab_icon(page.icon)),
        app_icon=icons[192],
        build=json.dumps(facts | {"program": page.program}).replace("<", r"\u003c"),
        main=page.main.read_text(encoding="utf-8"),
    )
    licenses = _licenses(runtime.libraries["numpy"])
    return with_service_worker(index, _manifest(page.title, icons), assets) | {"licenses.txt": licenses}


def with_service_worker(page: bytes, manifest: bytes, assets: Tree) -> Tree:
    """Add the worker that stores these files. Each file comes after those that it names."""
    code = (TEMPLATES / "service-worker.js").read_bytes()
    name = _hash(page + manifest + code + " ".join(assets).encode())
    page = _BUILD_NAME.sub(name.encode(), page)  # so that the worker knows its own page
    listing = json.dumps({"name": name, "assets": list(assets)})
    worker = f"const build = {listing};\n".encode() + code
    return assets | {"manifest.json": manifest, "index.html": page, "service-worker.js": worker}


def check_target(folder: Path) -> None:
    """Refuse a path that is a file, or that holds someone else's site."""
    page = folder / "index.html"
    if not (nearest := next(path for path in page.absolute().parents if path.exists())).is_dir():
        raise BuildError(f"{nearest} is a file; choose a folder")
    if page.exists() and _GENERATOR_TAG not in page.read_bytes():
        raise BuildError(f"{folder} holds another site's index.html; choose another folder")


def write(site: Tree, folder: Path) -> None:
    """Write the site and delete the assets of earlier builds. Other files in the folder stay."""
    check_target(folder)
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    for name, content in site.items():
        (folder / name).write_bytes(content)
    for path in (folder / "assets").iterdir():
        if _ASSET.fullmatch(path.name) and f"assets/{path.name}" not in site:
            path.unlink()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _index(**fields: str) -> bytes:
    fields["start"] = (TEMPLATES / "start.js").read_text(encoding="utf-8")
    fields["font"] = base64.b64encode(artwork.web_font()).decode()
    template = (TEMPLATES / "index.html").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda match: fields[match[1]], template).encode()


def _manifest(name: str, icons: dict[int, str]) -> bytes:
    manifest = {
        "name": name,
        "start_url": "index.html",  # not every server knows that "./" means this
        "display": "standalone",
        "orientation": "any",
        "background_color": "#000000",
        "theme_color": "#000000",
        "icons": [
            {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size, url in icons.items()
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _license_of(package: str) -> bytes:
    return (distribution(package).read_text("licenses/LICENSE") or "MIT").encode()


def _licenses(numpy: Tree) -> bytes:
    texts = {name: _license_of(name) for name in ("patience-dos", "platformdirs")}
    texts |= {
        name: (ROOT / name).read_bytes() for name in ("vga/fonts/NOTICE.md", "vga/fonts/u_vga16.LICENSE")
    }
    texts[f"Pyodide {packages.PYODIDE.version}"] = (
        b"Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
        b"Its source: https://github.com/pyodide/pyodide\n"
        b"It holds Python, copyright (c) 2001 Python Software Foundation.\n"
        b"Python's licence: https://docs.python.org/3/license.html\n"
        b"Here the standard library and numpy are compiled, and may lack modules that the page never uses.\n"
        b"Pyodide's two scripts each have one statement more, which asks for `avoidsWasmGC`.\n"
    )
    texts |= {name: text for name, text in numpy.items() if ".dist-info/licenses/" in name}
    return b"\n".join(f"==== {name} ====\n\n".encode() + text for name, text in texts.items())
