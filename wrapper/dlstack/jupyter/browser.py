"""Opens an address that holds a token."""

from __future__ import annotations

import html
import os
import sys
import threading
import webbrowser
from pathlib import Path


def has_browser() -> bool:
    """Tell whether there is a graphical browser. Otherwise webbrowser would start a text one in this terminal."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))


def forwarding_page(port: int) -> Path:
    """Return the path of the page that forwards a browser to the server on this port."""
    if Path("~/snap").expanduser().is_dir():  # Ubuntu's browsers may read no hidden folder.
        return Path.home() / f"dlstack-jupyter-{port}.html"
    return Path(os.environ.get("XDG_STATE_HOME") or "~/.local/state").expanduser() / f"dlstack/jupyter-{port}.html"


def open_privately(url: str, page: Path) -> None:
    """Open the address through a page that only the user can read, since anyone can see a browser's arguments."""
    page.parent.mkdir(parents=True, exist_ok=True)
    page.unlink(missing_ok=True)
    page.touch(0o600, exist_ok=False)
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(url)}">', encoding="utf-8")
    # webbrowser waits for a $BROWSER to exit.
    opener = threading.Thread(target=webbrowser.open, args=[page.absolute().as_uri()], daemon=True)
    opener.start()
    opener.join(2)
