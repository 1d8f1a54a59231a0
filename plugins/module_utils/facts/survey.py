"""Answers the questions of a preflight that need root or the network, as JSON. Changes nothing."""

import glob
import json
import os
import re
import ssl
import subprocess
import sys
import tempfile
import urllib.request

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional

# These stop and start with the driver.
DAEMONS = ("nvidia-persiste", "nv-fabricmanage")
CERTIFICATES = ("/var/lib/dkms/mok.pub", "/var/lib/shim-signed/mok/MOK.der")
TRUSTED = (
    "/sys/firmware/efi/mok-variables/MokListRT",
    "/sys/firmware/efi/efivars/MokListRT*",
    "/sys/firmware/efi/efivars/db-*",
)


def content(path, size=-1):
    # type: (str, int) -> bytes
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


def output_of(*command):
    # type: (str) -> Optional[str]
    try:
        printed = subprocess.check_output(command, stderr=subprocess.STDOUT, env=dict(os.environ, LC_ALL="C"))
    except (OSError, subprocess.CalledProcessError):
        return None
    return printed.decode(errors="replace")


def disk(paths):
    # type: (List[str]) -> Dict[str, Dict[str, Any]]
    """Each path's file system, and the MiB that are free there."""
    found = {}
    for path in paths:
        mount = os.path.realpath(path)
        while not os.path.ismount(mount):
            mount = os.path.dirname(mount)
        status = os.statvfs(mount)
        found[path] = {"mount": mount, "free": status.f_bavail * status.f_frsize >> 20}
    return found


def gpu_jobs(proc="/proc"):
    # type: (str) -> List[str]
    jobs = []
    for process in sorted(glob.glob(proc + "/[0-9]*")):
        name = content(process + "/comm").decode(errors="replace").strip()
        opened = (os.path.realpath(link) for link in glob.glob(process + "/fd/*"))
        try:
            if name not in DAEMONS and any(path.startswith("/dev/nvidia") for path in opened):
                jobs.append("{} (process {})".format(name, os.path.basename(process)))
        except OSError:
            continue  # It has just ended.
    return jobs


def swap_file(path):
    # type: (str) -> str
    """absent, swap or other."""
    if not os.path.lexists(path):
        return "absent"
    plain = os.path.isfile(path) and not os.path.islink(path)
    return "swap" if plain and content(path, 4096).endswith(b"SWAPSPACE2") else "other"


def file_system(path):
    # type: (str) -> str
    return (output_of("stat", "--file-system", "--format=%T", disk([path])[path]["mount"]) or "").strip()


def signing_key(root=""):
    # type: (str) -> Dict[str, Any]
    """The certificate of the key that DKMS signs with, and whether the firmware trusts it."""
    files = [root + "/etc/dkms/framework.conf"] + sorted(glob.glob(root + "/etc/dkms/framework.conf.d/*.conf"))
    settings = b"\n".join(map(content, files)).decode(errors="replace")
    named = re.findall(r"^\s*mok_certificate=[\"']?([^\"'\s]+)", settings, re.MULTILINE)
    present = [path for path in named[-1:] or CERTIFICATES if content(root + path)]
    trusted = b"".join(content(path) for pattern in TRUSTED for path in glob.glob(root + pattern))
    enrolled = any(content(root + path) in trusted for path in present)
    return {"certificate": present[0] if present else None, "enrolled": enrolled}


def obtainable(package):
    # type: (str) -> Optional[bool]
    """From fresh lists of its own, which leaves apt's as they are. None where the sources cannot be read."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        os.mkdir(folder + "/partial")
        private = ["-o", "Dir::State::lists=" + folder, "-o", "Dir::Cache=" + folder]
        updated = output_of("apt-get", "update", "--quiet", *private)
        listing = output_of("apt-cache", "madison", package, *private)
    if listing and "Packages" in listing:
        return True
    return None if updated is None or re.search(r"^Err", updated, re.MULTILINE) else False


def silence(url):
    # type: (str) -> Optional[str]
    """Why an address does not answer; None if it does."""
    configured = re.findall(r'Acquire::(https?)::Proxy "(http.+)"', output_of("apt-config", "dump") or "")
    proxies = urllib.request.ProxyHandler(dict(configured, **urllib.request.getproxies()))
    # A bare host has no authorities yet. Nothing that comes back is read: downloads are checked when they are made.
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    opener = urllib.request.build_opener(proxies, urllib.request.HTTPSHandler(context=context))
    for _ in range(2):
        try:
            opener.open(url, timeout=10).close()
            return None
        except Exception as error:
            fault = str(getattr(error, "reason", error))
    return fault


def survey(questions):
    # type: (Dict[str, Any]) -> Dict[str, Any]
    answers = {"root": os.geteuid() == 0, "disk": disk(questions.get("disk", []))}  # type: Dict[str, Any]
    answers["silent"] = {url: why for url in questions.get("urls", []) for why in [silence(url)] if why}
    if questions.get("jobs"):
        answers["jobs"] = gpu_jobs()
    if questions.get("swap"):
        answers["swap"] = {"file": swap_file(questions["swap"]), "file_system": file_system(questions["swap"])}
    if questions.get("signing"):
        answers["signing"] = signing_key()
    if questions.get("headers"):
        answers["headers"] = obtainable(questions["headers"])
    return answers
