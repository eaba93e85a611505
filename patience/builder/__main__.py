"""The command `patience-dos-web`."""

import sys
from contextlib import suppress


def main() -> None:
    try:
        from .command import run
    except ModuleNotFoundError as error:
        sys.exit(f'web: {error.name} is not installed; install patience-dos with its extra "web"')
    with suppress(KeyboardInterrupt):
        run()


if __name__ == "__main__":
    main()
