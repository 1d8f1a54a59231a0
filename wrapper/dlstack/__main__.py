import os
import sys


def start() -> None:
    if sys.argv[1:2] == ["exec"]:
        _exec_at_once(sys.argv[2:])
    import atexit
    import gc

    # Start-up makes many objects and no garbage: collecting at Python's usual pace is a fifth of a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor is it worth collecting what the exit frees anyway.
    from .cli import main

    try:
        main(prog_name="dlstack")
    except OSError as error:
        _end_with(error)


def _exec_at_once(words: list[str]) -> None:
    """Start the usual `exec STACK -- COMMAND` with next to nothing loaded. Any other is left to commands/exec.py."""
    import _signal  # type: ignore[import-not-found]  # `signal` would load `enum`.

    from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.entering import enter_if_sound

    command = words[2:] if words[1:2] == ["--"] else words[1:]
    if command and not command[0].startswith("-") and (launcher := enter_if_sound(words[0])):
        _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
        try:
            os.execv(launcher, [launcher, *command])
        except OSError as error:
            _end_with(error)


def _end_with(error: OSError) -> None:
    """Report what no command can, as it is the command's own output that cannot be written."""
    import contextlib

    from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

    with contextlib.suppress(OSError):
        print(f"dlstack could not finish: {api.failure_of(error)['message']}", file=sys.stderr, flush=True)
    # Python would try again to write what is left, and complain.
    os._exit(1)


if __name__ == "__main__":
    start()
