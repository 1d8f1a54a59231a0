"""apt's sources and keys, and the state of the packages."""

import base64
import binascii
import os
import re

from .probe import read
from .tools import attempt, on_host, paths, read_bytes

MYPY = False
if MYPY:
    from typing import Any, Dict, Iterator, List, Optional

ONE_LINE = re.compile(r"(?:deb|deb-src)\s+(?:\[([^\]]*)\]\s*)?(cdrom:\[.*\]\S*|[\w+-]+:\S+)\s+(\S+)(.*)")
LOCKS = ("var/lib/dpkg/lock-frontend", "var/lib/dpkg/lock", "var/lib/apt/lists/lock")


def lines_of(path):
    # type: (str) -> List[str]
    """As sed numbers them."""
    return (read_bytes(path) or b"").decode("utf-8", "replace").split("\n")


def one_line_entries(path):
    # type: (str) -> Iterator[Dict[str, Any]]
    for number, line in enumerate(lines_of(path), 1):
        match = ONE_LINE.match(line.partition("#")[0].strip())
        if match:
            options = dict(re.findall(r"([\w-]+)=(\S+)", match.group(1) or ""))
            yield entry([number, number], match.group(2), match.group(3), match.group(4), options)


def stanza_entries(path):
    # type: (str) -> Iterator[Dict[str, Any]]
    text = "\n".join(line.rstrip() for line in lines_of(path))
    for stanza in re.finditer(r"(?:.+\n?)+", text):
        body = re.sub(r"(?m)^#.*\n?", "", stanza.group(0))
        fields = {key.lower(): value.strip() for key, value in re.findall(r"(?m)^([\w-]+):(.*(?:\n[ \t].*)*)", body)}
        first = text.count("\n", 0, stanza.start()) + 1
        lines = [first, first + stanza.group(0).rstrip().count("\n")]
        if fields.get("enabled", "yes").lower() not in ("no", "false"):
            for uri in fields.get("uris", "").split():
                for suite in fields.get("suites", "").split():
                    yield entry(lines, uri, suite, fields.get("components", ""), fields)


def entry(lines, uri, suite, components, options):
    # type: (List[int], str, str, str, Dict[str, str]) -> Dict[str, Any]
    return {
        "lines": lines,
        "uri": re.sub(r"(?<=://)[^/]*@", "", uri).rstrip("/"),
        "suite": suite,
        "components": components.split(),
        "signed_by": options.get("signed-by", ""),
        "trusted": options.get("trusted") == "yes",
    }


def key_ids(keyring):
    # type: (bytes) -> List[str]
    """The long ids in the issuer fields of a keyring's signatures. Every key has signed itself."""
    for armoured in re.findall(rb"BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END", keyring, re.DOTALL):
        try:
            keyring += base64.b64decode(b"".join(re.findall(rb"(?m)^\s*([A-Za-z0-9+/]+=*)\s*$", armoured)))
        except binascii.Error:
            continue
    issuers = re.findall(rb"(?=(?:\x09\x10|\x16\x21\x04.{12})(.{8}))", keyring, re.DOTALL)
    return sorted({issuer.hex().upper() for issuer in issuers})


def keys_for(signed_by, root):
    # type: (str, str) -> Optional[List[str]]
    """The keys that apt would accept for an entry; None where that cannot be told."""
    if "BEGIN PGP" in signed_by:
        return key_ids(signed_by.encode())
    files = [os.path.join(root, name[1:]) for name in re.split(r"[,\s]+", signed_by) if name.startswith("/")]
    files = files or paths(root, "etc/apt/trusted.gpg", "etc/apt/trusted.gpg.d/*.gpg", "etc/apt/trusted.gpg.d/*.asc")
    contents = [read_bytes(path) for path in files if os.path.exists(path)]
    return None if None in contents else [key for content in contents for key in key_ids(content or b"")]


def entries(root):
    # type: (str) -> Iterator[Dict[str, Any]]
    for path in paths(
        root, "etc/apt/sources.list", "etc/apt/sources.list.d/*.list", "etc/apt/sources.list.d/*.sources"
    ):
        # apt passes over files with other names.
        if re.fullmatch(r"[\w.:-]+", os.path.basename(path)):
            for found in stanza_entries(path) if path.endswith(".sources") else one_line_entries(path):
                keys = keys_for(found["signed_by"], root) if "/compute/" in found["uri"] else None
                yield dict(found, file=on_host(path, root), keys=keys)


def complaints(root):
    # type: (str) -> List[str]
    """apt's own verdict on its sources. This verb reads neither the network nor the package lists."""
    options = ["-o", "Dir=" + root, "-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache="]
    printed = attempt(["apt-get", "indextargets", "--no-release-info", "--format", "", *options], 30, {"LC_ALL": "C"})[
        1
    ]
    lines = printed.replace(root.rstrip("/") + "/etc/apt", "/etc/apt").splitlines()
    return [re.sub(r"(?<=://)[^/\s]*@", "", line) for line in lines if line.startswith("E: ")]


def packages(root):
    # type: (str) -> Dict[str, Dict[str, str]]
    """NVIDIA's and the kernel's packages, and any that is half installed."""
    found = {}
    for stanza in read(root, "var/lib/dpkg/status").split("\n\n"):
        fields = dict(re.findall(r"(?m)^(Package|Status|Version): (.*)", stanza))
        name, state = fields.get("Package", ""), fields.get("Status", "").rpartition(" ")[2]
        wanted = re.match(r"(lib)?nvidia|cuda|libcuda|libcudnn|libnvinfer|linux-(image|headers)", name)
        if state in ("half-installed", "half-configured", "unpacked") or (wanted and state == "installed"):
            found[name] = {"version": fields.get("Version", ""), "state": state}
    return found


def lock_holder(root):
    # type: (str) -> Optional[str]
    held = re.findall(r"WRITE +(\d+) +([0-9a-f]+):([0-9a-f]+):(\d+) ", read(root, "proc/locks"))
    for path in paths(root, *LOCKS):
        status = os.stat(path)
        for pid, major, minor, inode in held:
            if (os.makedev(int(major, 16), int(minor, 16)), int(inode)) == (status.st_dev, status.st_ino):
                return "{} is held by process {} ({})".format(on_host(path, root), pid, read(root, "proc", pid, "comm"))
    return None


def apt(root):
    # type: (str) -> Optional[Dict[str, Any]]
    if not paths(root, "etc/apt"):
        return None
    return {
        "entries": list(entries(root)),
        "complaints": complaints(root),
        "packages": packages(root),
        "lock": lock_holder(root),
    }
