"""The commands that the release workflow calls."""

import re
import sys
import tarfile
from pathlib import Path

import pytest

from tests.programs import posix_only
from tools.bootstrap import ROOT, TASKS
from tools.release_notes import release_notes

CHANGELOG = "# Changelog\n\n## 1.10.0\n\n### For players\n\n- [New](files.md).\n\n## 1.1.0\n\n- Old.\n"


def test_the_notes_are_the_versions_own_section():
    assert release_notes("v1.10.0", "1.10.0", CHANGELOG) == "### For players\n\n- New."
    assert release_notes("v1.1.0", "1.1.0", CHANGELOG) == "- Old."


@pytest.mark.parametrize(
    ("tag", "version", "message"), [("v1.1.0", "1.10.0", "version is 1.10.0"), ("v1.1", "1.1", "no section")]
)
def test_a_wrong_tag_or_a_missing_section_stops_the_release(tag, version, message):
    with pytest.raises(ValueError, match=message):
        release_notes(tag, version, CHANGELOG)


def test_the_workflow_calls_only_scripts_and_tasks_that_exist():
    workflow = (ROOT / ".github/workflows/release.yml").read_text("utf-8")
    calls = re.findall(r"run: python (\S+) (\S+)", workflow)
    assert all((ROOT / script).is_file() for script, _ in calls)
    assert {"test", "wheel", "web", "bundle"} == {task for script, task in calls if "bootstrap" in script}
    assert {"test", "wheel", "web", "bundle"} <= set(TASKS)


@posix_only
def test_the_download_for_macos_holds_the_application_with_its_links(tmp_path, monkeypatch):
    """PyInstaller makes an application only on a Mac, so a stand-in lays out what it documents."""
    from tools.bundle import __main__ as bundle

    def pyinstaller(arguments):
        options = dict(argument.partition("=")[::2] for argument in arguments)
        assert "--windowed" in options
        assert Path(options["--icon"]).read_bytes().startswith(b"icns")
        Path(options["--distpath"], "patience-dos", "_internal").mkdir(parents=True)
        contents = Path(options["--distpath"], "patience-dos.app", "Contents")
        (contents / "Frameworks").mkdir(parents=True)
        (contents / "Resources").symlink_to("Frameworks")

    monkeypatch.setattr(bundle, "_run_pyinstaller", pyinstaller)
    monkeypatch.setattr(sys, "platform", "darwin")
    folder, archive = bundle.build(tmp_path)
    assert {path.name for path in folder.iterdir()} == {"README.txt", "licenses", "patience-dos.app"}
    assert "Start patience-dos.app" in (folder / "README.txt").read_text()
    with tarfile.open(archive) as files:
        assert files.getmember(f"{folder.name}/patience-dos.app/Contents/Resources").issym()
