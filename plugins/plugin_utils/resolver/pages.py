"""Reads the links off a page of a package index."""

from __future__ import annotations

import http.client
import re
from html import unescape
from urllib.parse import urljoin

from ...module_utils.common.download import url_opener
from .tools import ControllerTools

UNREADABLE = (OSError, http.client.HTTPException)
_TIMEOUT = 20


def links_on(page: str, tools: ControllerTools) -> list[str]:
    """As whole addresses. Raises one of UNREADABLE."""
    with url_opener(tools.shell.env, tools.ca_bundle).open(page, timeout=_TIMEOUT) as reply:
        content = reply.read().decode(errors="replace")
    return [urljoin(page, unescape(href)) for href in re.findall(r'href="([^"]+)"', content)]
