import atexit
import contextlib
import gc
import os
import sys


def start() -> None:
    # Start-up makes many objects and no garbage: collecting at Python's usual pace is a fifth of a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor is it worth collecting what the exit frees anyway.
    from .cli import main

    try:
        main(prog_name="dlstack")
    except OSError as error:
        _end_with(error)


def _end_with(error: OSError) -> None:
    """Report what no command can, as it is the command's own output that cannot be written."""
    from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

    with contextlib.suppress(OSError):
        print(f"dlstack could not finish: {api.failure_of(error)['message']}", file=sys.stderr, flush=True)
    # Python would try again to write what is left, and complain.
    os._exit(1)


if __name__ == "__main__":
    start()
