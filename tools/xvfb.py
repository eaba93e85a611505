"""A private X server, for the tests, the benchmark and the check of the download."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any


@contextmanager
def x_server(width: int, height: int, *, window_manager: bool = False, depth: int = 24) -> Iterator[str]:
    """Run an Xvfb on a free display, with or without openbox, and give the value for DISPLAY."""
    quiet: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with ExitStack() as processes:
        screen = f"{width}x{height}x{depth}"
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
        server = processes.enter_context(running(command, **quiet))
        if not (server.stdout and (number := server.stdout.readline().strip())):
            raise RuntimeError("Xvfb did not start")
        if window_manager:
            # Openbox runs this command once it is ready for windows. It gets no settings of the user's.
            command = ["openbox", "--sm-disable", "--startup", "echo ready"]
            own = {"DISPLAY": f":{number}", "XDG_CONFIG_HOME": os.devnull, "XDG_CACHE_HOME": os.devnull}
            openbox = processes.enter_context(running(command, env=os.environ | own, **quiet))
            if not (openbox.stdout and "ready\n" in openbox.stdout):
                raise RuntimeError("openbox did not start")
        yield f":{number}"


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[Any]]:
    """Run a program until the block ends. The options are those of Popen."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
