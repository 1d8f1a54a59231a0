"""Opens addresses with the login that the user has for their server."""

from __future__ import annotations

import base64
import contextlib
import netrc
import urllib.request
from urllib.parse import unquote, urlsplit

from ...module_utils.common.download import url_opener
from .tools import ControllerTools


def opener_for(url: str, tools: ControllerTools) -> urllib.request.OpenerDirector:
    opener = url_opener(tools.shell.env, tools.ca_bundle)
    if login := _login_for(url, tools):
        opener.add_handler(_Login(login, urlsplit(url).netloc.rpartition("@")[2]))
    return opener


class _Login(urllib.request.BaseHandler):
    """Sends a login to one server, and to none that it redirects to."""

    def __init__(self, login: str, server: str) -> None:
        self.login, self.server = login, server

    def http_request(self, request: urllib.request.Request) -> urllib.request.Request:
        if urlsplit(request.full_url).netloc == self.server:
            request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(self.login.encode()).decode()}")
        return request

    https_request = http_request


def _login_for(url: str, tools: ControllerTools) -> str | None:
    """Return USER:PASSWORD for a private index, from its own address or from ~/.netrc."""
    host = urlsplit(url).hostname
    for index in map(urlsplit, filter(None, (url, tools.network.index, *tools.network.extra_indexes))):
        if index.hostname == host and index.username:
            return f"{unquote(index.username)}:{unquote(index.password or '')}"
    with contextlib.suppress(OSError, netrc.NetrcParseError):
        if found := netrc.netrc(tools.shell.env.get("NETRC")).hosts.get(host or ""):
            return f"{found[0]}:{found[2]}"
    return None
