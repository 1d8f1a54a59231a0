"""Finds one exact wheel on PyTorch's index, so that the index never gets a say in any other package."""

from __future__ import annotations

import urllib.error
from urllib.parse import quote

from ..model.errors import Unavailable
from ..model.torch_addresses import INDEX, path_on_the_index
from .pages import UNREADABLE, is_there, links_on
from .tools import ControllerTools
from .wheel_links import is_wheel_of, version_in


def find_wheel(
    name: str, version: str, variant: str, python: str, tools: ControllerTools, is_exact: bool = False
) -> str:
    """`is_exact`: a post-release is another release, and not the same one packed anew."""
    folder = f"{tools.network.torch_index}/{variant}"
    # The oldest builds are only on the page of links.
    for page in (f"{folder}/{name}/", f"{folder}/torch_stable.html"):
        links = [link for link in _links(page, tools) if is_wheel_of(link, name, version, python, tools.platform)]
        links = [link for link in links if not is_exact or version_in(link).public == version]
        if matches := [link for link in links if version_in(link).local in (None, variant)]:
            # A bare + would be read as a space by the index's storage.
            return _on_the_mirror(quote(max(matches, key=version_in), safe=":/#=%?&@"), tools)
    raise Unavailable(f"PyTorch's index has no {name} {version} for {variant} and Python {python}.", exit_code=3)


def _on_the_mirror(url: str, tools: ControllerTools) -> str:
    """Return a file's address on the user's mirror, whose copies of the index's pages may link back to the index."""
    mirror, path = tools.network.torch_index, path_on_the_index(url)
    return mirror + path if path and mirror != INDEX and is_there(mirror + path, tools) else url


def _links(page: str, tools: ControllerTools) -> list[str]:
    try:
        return links_on(page, tools)
    except UNREADABLE as error:
        # Its storage answers 403 for a page that does not exist.
        if isinstance(error, urllib.error.HTTPError) and error.code in (403, 404):
            return []
        raise Unavailable(f"PyTorch's index cannot be reached: {getattr(error, 'reason', error)}.") from None
