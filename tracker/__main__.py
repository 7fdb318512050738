"""The `tracker` program."""

import gc
import os
import sys


def main() -> None:
    # Importing makes many objects and no garbage, and so does nearly every command.
    gc.disable()
    from tracker.cli.root import run

    status = run(sys.argv[1:])
    # All is committed and flushed. Taking the interpreter apart would add a tenth to the time.
    os._exit(status)


if __name__ == "__main__":
    main()
