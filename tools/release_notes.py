"""python tools/release_notes.py TAG prints the changelog's section for a version tag such as v1.3.0.

It fails unless the tag names the package's version, so that no release gets another version's files.
"""

import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def release_notes(tag: str, version: str, changelog: str) -> str:
    if tag != f"v{version}":
        raise ValueError(f"the tag is {tag}, but the package's version is {version}")
    section = re.search(rf"^## {re.escape(version)}\n(.*?)(?=^## |\Z)", changelog, re.MULTILINE | re.DOTALL)
    if not section:
        raise ValueError(f"the changelog has no section for {version}")
    # Links between the docs would lead nowhere on a release's page.
    return re.sub(r"\[([^]]+)\]\((?!https?:)[^)]*\)", r"\1", section[1].strip())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    version = runpy.run_path(str(ROOT / "patience" / "__init__.py"))["__version__"]
    try:
        print(release_notes(sys.argv[1], version, (ROOT / "docs" / "changelog.md").read_text("utf-8")))
    except ValueError as error:
        sys.exit(f"release_notes: {error}")
