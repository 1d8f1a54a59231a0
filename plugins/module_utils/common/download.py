"""Downloads a file and checks its sha256. A broken transfer goes on where it stopped."""

from __future__ import annotations

import http.client
import shutil
import ssl
import urllib.error
import urllib.request
from pathlib import Path
from typing import Mapping

from .commands import StepFailed, redacted
from .file_locks import locked
from .hashes import sha256_of

_ATTEMPTS = 3


def fetch(url: str, sha256: str | None, folder: Path, opener: urllib.request.OpenerDirector) -> Path:
    """Download a file into a folder of its own, and return its path. Without a sha256, the caller must check it."""
    path, partial = folder / url.rpartition("/")[2], folder / "partial"
    with locked(folder / ".lock"):
        if path.exists() and (not sha256 or sha256_of(path) == sha256):
            return path
        _fetch_all(url, partial, opener)
        if sha256 and (found := sha256_of(partial)) != sha256:
            partial.unlink()
            raise StepFailed(redacted(f"{url} has the sha256 {found}, not {sha256}. It was deleted, and not used."))
        partial.replace(path)
    return path


def _fetch_all(url: str, partial: Path, opener: urllib.request.OpenerDirector) -> None:
    """Give up only after several attempts in a row that get no further: a file of gigabytes may break often."""
    furthest, attempts_left = _size(partial), _ATTEMPTS
    while True:
        try:
            return _fetch_rest(url, partial, opener)
        except (OSError, http.client.HTTPException) as error:
            attempts_left = _ATTEMPTS if _size(partial) > furthest else attempts_left - 1
            furthest = max(furthest, _size(partial))
            if not attempts_left:
                raise StepFailed(redacted(f"Cannot download {url}: {error}")) from None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _fetch_rest(url: str, partial: Path, opener: urllib.request.OpenerDirector) -> None:
    have = _size(partial)
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    try:
        response = opener.open(request, timeout=60)
    except urllib.error.HTTPError as error:
        if error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        raise
    with response, partial.open("ab" if response.getcode() == http.HTTPStatus.PARTIAL_CONTENT else "wb") as file:
        shutil.copyfileobj(response, file, 1 << 20)
        if getattr(response, "length", 0):
            raise OSError("the connection closed early")


def url_opener(env: Mapping[str, str], ca_bundle: str | None) -> urllib.request.OpenerDirector:
    """Return an opener that uses the same proxies, and trusts the same authorities, as the installers."""
    schemes = {"http_proxy": "http", "https_proxy": "https"}
    proxies = {schemes[name.lower()]: url for name, url in env.items() if name.lower() in schemes}
    secure = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=ca_bundle))
    return urllib.request.build_opener(urllib.request.ProxyHandler(proxies), secure)
