import atexit
import gc


def start() -> None:
    # Start-up makes many objects and no garbage: collecting at Python's usual pace is a fifth of a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor is it worth collecting what the exit frees anyway.
    from .cli import main

    main(prog_name="dlstack")


if __name__ == "__main__":
    start()
