#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: download
short_description: Download a file for a system layer, or check one that is on the host
description:
  - The host downloads the file itself. A broken transfer goes on where it stopped, also in a later run.
  - It trusts the controller's certificate authorities beside the host's, which may be missing or out of date.
  - C(dlstack.gpu.fetch) is another name for this module.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: The sha256 of a file that is there is not checked.
  diff_mode:
    support: full
    details: Shows the file's path, address and sha256.
options:
  url:
    description: The file's address.
    type: str
  path:
    description: A file on the host, to take in place of O(url).
    type: str
  sha256:
    description: The hash that the file must have. A download that has another is deleted.
    type: str
  folder:
    description: Where downloads go. Each gets a folder of its own there.
    type: str
    default: /var/cache/dlstack
  settings:
    description: The proxies and trusted authorities, as JSON. The action plugin fills it in.
    type: str
    default: "{}"
"""

EXAMPLES = """
- name: Download the driver's runfile
  dlstack.gpu.download:
    url: "{{ runfile_url }}"
    sha256: "{{ runfile_sha256 }}"
  become: true
  register: runfile
"""

RETURN = """
path:
  description: The file's path on the host. In check mode, the path that it would have.
  returned: success
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

import json
import os
import ssl
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.changes import Changes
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
    if result["changed"]:
        changes = Changes()
        changes.note(path, None, f"downloaded from {url}\nsha256 {sha256 or 'not given'}\n")
        result["diff"] = changes.as_diff()
    if not module.check_mode:
        fetch(url, sha256, folder, _opener(json.loads(module.params["settings"])))


def _opener(settings: dict[str, Any]) -> urllib.request.OpenerDirector:
    """Return an opener that also trusts the controller's authorities, as the host's may be old or missing."""
    files = {HOST_AUTHORITIES, Path(ssl.get_default_verify_paths().cafile or HOST_AUTHORITIES)}
    trusted = [settings.get("authorities", "").encode(), *(file.read_bytes() for file in files if file.is_file())]
    with tempfile.NamedTemporaryFile() as bundle:
        Path(bundle.name).write_bytes(b"\n".join(trusted))
        return url_opener({**os.environ, **settings.get("env", {})}, bundle.name if any(trusted) else None)


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
