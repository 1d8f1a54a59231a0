"""Takes secrets and people out of text that is meant to be posted."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...module_utils.common.commands import redacted
from ..model.diagnosis import Identity

# Accounts and hosts that every machine has: their names tell nothing, and are words that a report needs.
_COMMON = {"root", "ubuntu", "debian", "admin", "user", "localhost", "nvidia", "cuda", "gpu", "torch", "python"}
_HOMES = re.compile(r"(?i)(/(?:home\d*|users)/|[a-z]:\\+users\\+)([^/\\\s:'\"`,;)]+(?: [^/\\\s]+(?=\\))?)")
# Patterns, each with its replacement.
_PRIVATE = (
    (r"-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(-----END [A-Z ]*-----|$)", "***"),
    (r"(?i)\b(bearer|basic) +[\w.~+/=-]{8,}", r"\1 ***"),
    (
        r"(?i)((?:token|secret|passw(?:or)?d|credential|(?:api|access|private)[_-]?key)\w*['\"]?\s*[=:]\s*"
        r"|--(?:token|password|api-key) +)(?:\"[^\"\n]*\"|'[^'\n]*'|[^\s&,;]+)",
        r"\1***",
    ),
    (r"(\w+://[^\s?]+\?)\S+", r"\1***"),
    (r"\b(?:hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[a-z]-|pypi-|AKIA|ASIA|AIza|eyJ|nvapi-)[\w.-]{16,}", "***"),
    (r"\b(GPU|MIG)-[0-9a-f]{8}-[0-9a-f-]{27}", r"\1-***"),
    (r"\b\w[\w.+-]*@(?:\[[0-9a-fA-F:.]+\]|[\w-]+(?:\.[\w-]+)*)", "USER@HOST"),
    (r"(--host[ =])\S+", r"\1USER@HOST"),
    # Four numbers are also how TensorRT and cuDNN are versioned, so an address is known by its place or its range.
    (r"(?i)(://|\b(?:host|address|from|to|ip|addr)[ :=]+)(?:\d{1,3}\.){3}\d{1,3}\b(?![-+])", r"\1ADDRESS"),
    (
        r"(?<![\w.=-])(?:(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d{1,3}){2}\b|(?:\d{1,3}\.){3}\d{1,3}(?=:\d))",
        "ADDRESS",
    ),
)


def without_private_details(text: str, identities: Iterable[Identity]) -> str:
    """Return the text without secrets, addresses, the names in `identities`, and the names of home folders."""
    names = {match[2]: "USER" for match in _HOMES.finditer(text)}
    for identity in identities:
        host = identity.get("hostname", "")
        names |= {identity.get("user", ""): "USER", host: "HOST", host.partition(".")[0]: "HOST"}
        if identity.get("home", "").count("/") > 1:
            text = re.sub(re.escape(identity["home"]) + r"(?![\w.-])", "/home/USER", text)
    text = _HOMES.sub(r"\1USER", redacted(text))
    for pattern, replacement in _PRIVATE:
        text = re.sub(pattern, replacement, text)
    for name in sorted(names, key=len, reverse=True):
        if len(name) > 1 and name.lower() not in _COMMON and not name.isdigit():
            text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", names[name], text)
    return text
