"""Decides which addresses of a stack's record may leave the machine."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from ....module_utils.common.commands import without_tokens
from ...model import torch_addresses
from ...model.stack import Packages, Recipe, Wheel
from ...resolver import nvidia_index
from ...resolver.addresses import without_addresses

_PRIVATE_NAME = re.compile(r"[^.]*|.*\.(localhost|local|localdomain|internal|lan|corp|home\.arpa)")
_TORCH_CHANNEL = re.compile(r"--extra-index-url (\S+)/(?:nightly|test)/(?:cu\d+|cpu)")


def file_name(url: str) -> str:
    return unquote(urlsplit(url).path.rpartition("/")[2])


def without_login(url: str) -> str:
    """git@ stays: over SSH it is everybody's user name."""
    return re.sub(r"(?<=://)(?!git@[^/@]*/)[^/]*@", "", url, count=1)


class PublicAddresses:
    def __init__(self, lock: Packages, recipe: Recipe, mirrors: Iterable[str], torch_mirror: str) -> None:
        """`mirrors` and `torch_mirror` are the indexes that are set now. The record tells of earlier ones."""
        options = [line.partition(" ")[::2] for line in lock["index_options"]]
        self._recipe, self._options = recipe, options
        self._index_of = {row["name"]: row.get("index") for row in without_addresses(lock, recipe)["wheels"]}
        channels = (match[1] for match in map(_TORCH_CHANNEL.fullmatch, lock["index_options"]) if match)
        self._torch_mirrors = [torch_mirror, *channels]
        indexes = [*mirrors, *(url for option, url in options if option.endswith("index-url"))]
        self._mirror_hosts = {urlsplit(url).hostname for url in indexes}
        self._link_pages = [without_login(url) for option, url in options if option == "--find-links"]
        makers = (pin["makers"] for pin in recipe["pins"].values() if "makers" in pin)
        self._vendors = (f"{nvidia_index.INDEX}/", *(f"{url.rpartition('/')[0]}/" for url in makers))

    def of_wheel(self, row: Wheel) -> str | None:
        """Return where anybody can get a row that has an address, or None if only this machine or its mirror has it."""
        url, index = row["url"], self._index_of.get(row["name"])
        path = urlsplit(url).path
        name = path.rpartition("/")[2]
        if index == "nvidia":
            return f"{nvidia_index.INDEX}/{row['name']}/{name}"
        if index == "pytorch" and not torch_addresses.names_the_index(url):
            # A mirror may lay its files out in any way. The index has those that serve several variants at its top.
            variant = row["version"].partition("+")[2] or self._recipe["pins"][row["name"]]["variant"]
            folder = f"{variant}/" if "+" in row["version"] or f"/{variant}/" in path else ""
            return f"{torch_addresses.INDEX}/{folder}{name.replace('+', '%2B')}"
        return self.of_link(url)

    def of_link(self, url: str) -> str | None:
        """Return an address that the user gave, without its login, unless it is private."""
        url = without_login(url)
        if without_tokens(url) != url:
            return None
        if vendors := self._at_its_vendor(url):
            return vendors
        host = urlsplit(url).hostname or ""
        # One server often has both a firm's index and its repositories, and a repository is no mirror.
        is_mirrored = not url.startswith("git+") and (
            host in self._mirror_hosts or url.startswith((*self._link_pages,))
        )
        return None if is_mirrored or _is_private(host) else url

    def index_options(self) -> tuple[list[str], bool]:
        """Return the lines that name a vendor's own index or no address, and whether any other source was left out."""
        kept, has_others = [], False
        for option, value in self._options:
            if option == "--no-binary":
                kept.append(f"{option} {value}")
            elif url := self._at_its_vendor(without_login(value)):
                # A vendor's index lacks most packages, so it cannot be the only one.
                kept.append(f"{option.replace('--index-url', '--extra-index-url')} {url}")
            elif option != "--trusted-host":
                has_others = True
        return list(dict.fromkeys(kept)), has_others

    def _at_its_vendor(self, url: str) -> str | None:
        if without_tokens(url) != url:
            return None
        if torch_addresses.names_the_index(url) or f"{url}/".startswith(self._vendors):
            return url
        mirror = next((mirror for mirror in self._torch_mirrors if url.startswith(f"{mirror}/")), None)
        return torch_addresses.INDEX + url.removeprefix(mirror) if mirror else None


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return bool(_PRIVATE_NAME.fullmatch(host))
