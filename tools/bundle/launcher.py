"""The download's entry point."""

import io
import sys

from patience.cli import main

_INFORMATION_ICON, _ERROR_ICON = 0x40, 0x10


def launch() -> int | str | None:
    """Run the game. Windows gives it no console, so there its output is shown in a box at the end."""
    unseen = io.StringIO()
    sys.stdout, sys.stderr = sys.stdout or unseen, sys.stderr or unseen
    status: int | str | None
    try:
        status = main()
    except SystemExit as leaving:
        status = leaving.code
    if sys.platform == "win32" and (text := unseen.getvalue().strip()):
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "PATIENCE", _ERROR_ICON if status else _INFORMATION_ICON)
    return status


if __name__ == "__main__":
    sys.exit(launch())
