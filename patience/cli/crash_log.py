"""Logs an unexpected error, and words the one line that tells the user where the log is."""

import platform
import tempfile
import traceback
from datetime import datetime
from pathlib import Path

from patience import __version__


def write_crash_log(error: Exception, data_folder: Path) -> str:
    """Append to the log, in the temporary folder if need be, and return the line for the user."""
    summary = f"unexpected error ({type(error).__name__}); the saved game is kept"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}  {__version__}  Python {platform.python_version()}"
    report = f"{heading}  {platform.platform()}\n{''.join(traceback.format_exception(error))}\n"
    try:
        data_folder.mkdir(parents=True, exist_ok=True)
        with (data_folder / "error.log").open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(report)
        return f"{summary}, and the log is {log.name}"
    except OSError:
        pass
    try:
        with tempfile.NamedTemporaryFile(prefix="patience-dos-", suffix=".log", delete=False) as spare:
            spare.write(report.encode(errors="backslashreplace"))
        return f"{summary}, and the log is {spare.name}"
    except OSError:
        return f"{summary}, but no log could be written:\n{report}"
