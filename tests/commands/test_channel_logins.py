"""Others may read a stack, so the real micromamba must leave no login of its channel there."""

import hashlib
import io
import json
import tarfile

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.host_tools import HostTools
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.install_conda import install_conda
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

FILE = "linux-64/tiny-1.0-0.tar.bz2"


def publish(path):
    index = {"name": "tiny", "version": "1.0", "build": "0", "build_number": 0, "depends": []}
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:bz2") as tar:
        for name, text in {"info/index.json": json.dumps(index), "info/files": "tiny.txt\n", "tiny.txt": "a"}.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return {"name": "tiny", "version": "1.0", "file": FILE, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}


def test_neither_a_password_nor_a_token_stays_in_a_generation(site, tmp_path):
    site.login, row = "lab:secret-word", publish(site.folder / "t/secret-token/forge" / FILE)
    channel = site.url.replace("//", f"//{site.login}@") + "/t/secret-token/forge"
    tools = HostTools(tmp_path / "home", {"channel": channel, "env": {}}, Cache(None), tmp_path)
    tools.programs.mkdir()
    (tools.programs / "micromamba").symlink_to(ControllerTools(Cache(None)).host_tools(driver_stub=False)[0])
    install_conda(generation := tmp_path / "home/stacks/tiny/g-00000000", [row], tools)
    assert (generation / "tiny.txt").exists()
    assert [file for file in generation.rglob("*") if file.is_file() and b"secret" in file.read_bytes()] == []
