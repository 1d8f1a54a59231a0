#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: download
short_description: Download a file for a system layer, or check one that the user gave
description:
  - A broken transfer goes on where it stopped, also in a later run. Returns the file's C(path).
author: dlstack
options:
  url: {description: The file's address., type: str}
  path: {description: A file on the host, to take instead., type: str}
  sha256: {description: What the file must hash to., type: str}
  folder: {description: Where downloads go., type: str, default: /var/cache/dlstack}
  settings: {description: Proxies and trusted authorities. The action plugin fills it in., type: str, default: "{}"}
"""

import json
import os
import ssl
import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import StepFailed
from ..module_utils.common.download import fetch, url_opener
from ..module_utils.common.hashes import key_of, sha256_of
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    **{name: {"type": "str"} for name in ("url", "path", "sha256")},
    "folder": {"type": "str", "default": "/var/cache/dlstack"},
    "settings": {"type": "str", "default": "{}", "no_log": True},
}
HOST_AUTHORITIES = Path("/etc/ssl/certs/ca-certificates.crt")


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    url, given, sha256 = (module.params[name] for name in ("url", "path", "sha256"))
    if given:
        result["path"] = given
        if sha256 and not module.check_mode and (found := sha256_of(Path(given))) != sha256:
            raise StepFailed(f"Your {Path(given).name} has the sha256 {found}, not {sha256}. Download it again.")
        return
    if not url:
        raise StepFailed("Give a url or a path.")
    folder = Path(module.params["folder"], sha256[:16] if sha256 else key_of(url))
    path = folder / url.rpartition("/")[2]
    result.update(path=str(path), changed=not path.exists())
    if not module.check_mode:
        settings = json.loads(module.params["settings"])
        with tempfile.NamedTemporaryFile() as bundle:
            # The controller's too: an old host's are out of date, and a bare one has none.
            files = {HOST_AUTHORITIES, Path(ssl.get_default_verify_paths().cafile or HOST_AUTHORITIES)}
            trusted = [
                settings.get("authorities", "").encode(),
                *(file.read_bytes() for file in files if file.is_file()),
            ]
            Path(bundle.name).write_bytes(b"\n".join(trusted))
            opener = url_opener({**os.environ, **settings.get("env", {})}, bundle.name if any(trusted) else None)
        fetch(url, sha256, folder, opener)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
