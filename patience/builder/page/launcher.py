"""Does in the page what `python FILE.py` does on the desktop."""

import os
import runpy
import sys
import traceback
from pathlib import Path


def run(file: str) -> bool:
    """Run the program from its own folder, and say whether it ended without an error."""
    program = Path(file).resolve()
    sys.path[:0] = [str(program.parent), str(Path.cwd())]
    sys.argv = [str(program)]
    os.chdir(program.parent)
    try:
        runpy.run_path(str(program), run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            print(end.code, file=sys.stderr)
        return not end.code
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(program):
            frames = frames.tb_next
        sys.stderr.writelines(traceback.format_exception(type(error), error, frames))
        return False
    finally:
        sys.stdout.flush()
    return True
