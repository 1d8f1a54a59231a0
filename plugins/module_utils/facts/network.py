"""Finds out what the host can get from the network."""

import os
import re
import ssl
import tempfile
import urllib.request

from .commands import attempt, output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Optional

# Other packages hang commands on these, which stamp, rebuild or delete files of the host's.
APT_UPDATE_HOOKS = (
    "APT::Update::Pre-Invoke",
    "APT::Update::Post-Invoke",
    "APT::Update::Post-Invoke-Success",
    "APT::Update::Post-Invoke-Stats",
)


def apt_proxies():
    # type: () -> Dict[str, str]
    """Return by scheme the proxies that apt is set up to use."""
    return dict(re.findall(r'Acquire::(https?)::Proxy "(http.+)"', output("apt-config", "dump")))


def apt_offers(package):
    # type: (str) -> Optional[bool]
    """Tell whether apt's sources have a package now; None if they cannot be read. apt's own lists stay as they are."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # apt downloads as the user _apt.
        os.mkdir(folder + "/partial")
        with open(folder + "/apt.conf", "w", encoding="utf-8") as settings:
            settings.writelines("#clear {};\n".format(hook) for hook in APT_UPDATE_HOOKS)
        private = ["-c", settings.name, "-o", "Dir::State::lists=" + folder, "-o", "Dir::Cache=" + folder]
        code, updated = attempt(["apt-get", "update", "--quiet", *private], None, {"LC_ALL": "C"})
        listed, listing = attempt(["apt-cache", "madison", package, *private], None, {"LC_ALL": "C"})
    if listed == 0 and "Packages" in listing:
        return True
    return None if code != 0 or re.search(r"^Err", updated, re.MULTILINE) else False


def why_unreachable(url):
    # type: (str) -> Optional[str]
    """Return why an address does not answer, or None if it does."""
    proxies = urllib.request.ProxyHandler(dict(apt_proxies(), **urllib.request.getproxies()))
    # A bare host has no authorities yet. Nothing that comes back is read: downloads are checked when they are made.
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    opener = urllib.request.build_opener(proxies, urllib.request.HTTPSHandler(context=context))
    for _ in range(2):
        try:
            opener.open(url, timeout=10).close()
            return None
        except Exception as error:
            reason = str(getattr(error, "reason", error))
    return reason
