"""Generations of a few files, which the real builder finishes and records. Only the installers are left out."""

import base64
import hashlib
import json
import os

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.builder import Builder
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.host_tools import HostTools
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.manifest import site_packages
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.store import Store

LIBRARY = b"\x7fELF\0" + bytes(100_000)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def _place(path, content, cache):
    """Put a file there as uv and micromamba do, by a hard link to their cache. Without a cache, as pip does."""
    if not cache:
        return write(path, content)
    cached = cache / hashlib.sha256(content + os.fsencode(path.name)).hexdigest()
    if not cached.exists() or cached.read_bytes() != content:
        cached.unlink(missing_ok=True)
        write(cached, content)
    path.parent.mkdir(parents=True, exist_ok=True)
    os.link(cached, path)
    return path


def install_wheel(generation, name, version, files=None, cache=None, from_source=False):
    info = f"{name}-{version}.dist-info"
    files = {**(files or {f"{name}/__init__.py": f"VERSION = {version!r}\n".encode()}), f"{info}/METADATA": b"Name"}
    if from_source:
        files[f"{info}/direct_url.json"] = b"{}"
    rows = []
    for path, content in files.items():
        _place(site_packages(generation) / path, content, cache)
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        rows.append(f"{path},sha256={digest},{len(content)}\n")
    write(site_packages(generation) / info / "RECORD", "".join(rows) + f"{info}/RECORD,,\n")


def _install_python(generation, series, cache, is_untidy):
    files = {
        f"bin/python{series}": b'#!/bin/sh\necho "the stack"\n',
        f"lib/python{series}/os.py": b"sep = '/'\n",
        f"lib/python{series}/site-packages/README.txt": b"Packages\n",
        "lib/libpython.so": LIBRARY,
    }
    with_prefix = {"bin/tool": b"#!%s/bin/python\n", "lib/libssl.so": LIBRARY + b"%s/ssl\0"}
    paths = []
    for path, content in files.items():
        _place(generation / path, content, cache).chmod(0o755)
        digest = hashlib.sha256(content).hexdigest()
        hashes = {"sha256": digest, "sha256_in_prefix": digest, "size_in_bytes": len(content)}
        paths.append({"_path": path, "path_type": "hardlink", **hashes})
    if is_untidy:
        (generation / "lib64").symlink_to("lib")
        paths.append({"_path": "lib64", "path_type": "softlink"})
        with_prefix["lib64/libssl.so"] = with_prefix.pop("lib/libssl.so")
        write(generation / f"lib/python{series}/site-packages/unlisted/made_by_a_script.py", "")
    for path, template in with_prefix.items():
        content = write(generation / path, template % os.fsencode(generation)).read_bytes()
        hashes = {
            "sha256": hashlib.sha256(template).hexdigest(),
            "sha256_in_prefix": hashlib.sha256(content).hexdigest(),
        }
        paths.append({"_path": path, "path_type": "hardlink", **hashes, "size_in_bytes": len(template)})
    for name in ("bin/python", "bin/python3"):
        (generation / name).symlink_to(f"python{series}")
        paths.append({"_path": name, "path_type": "softlink"})
    record = {"name": "python", "version": series, "paths_data": {"paths": paths}}
    write(generation / f"conda-meta/python-{series}-0.json", json.dumps(record))


class _WithoutInstallers(Builder):
    def _install(self):
        _install_python(self.generation, self.recipe["python"], self.tools.installer_cache / "uv", self.stack["untidy"])
        return self._install_the_rest()

    def _install_the_rest(self):
        for row in self._to_install():
            (site_packages(self.generation) / row["name"] / "__init__.py").unlink(missing_ok=True)
            install_wheel(self.generation, row["name"], row["version"], cache=self.tools.installer_cache / "uv")
        return []


def build(store, python="3.10", reuse=False, untidy=False, **wheels):
    """Build a generation with these wheels and versions, and return it. It is not yet in use."""
    lock = {
        "conda": [{"name": "python", "version": python, "file": f"linux-64/python-{python}-0.conda"}],
        "wheels": [{"name": name, "version": version} for name, version in (wheels or {"six": "1.0"}).items()],
        "build_constraints": [],
    }
    recipe = {"python": python, "pins": {}, "nvcc": False, "runfiles": [], "wheels": [], "helps": [], "extras": []}
    stack = {
        "name": store.name,
        "versions": {"python": python},
        "recipe": recipe,
        "lock": lock,
        "command": "dlstack run",
        "target": {},
        "untidy": untidy,  # its Python lists a file by way of a link, and another not at all
    }
    # With no index to hand, no package that was added by hand can be installed again.
    write(store.home / "tools/uv", "#!/bin/sh\nexit 1\n").chmod(0o755)
    scratch = store.home.with_name("scratch")
    scratch.mkdir(exist_ok=True)
    tools = HostTools(store.home, {"channel": None, "env": {}}, Cache(None), scratch)
    generation = store.generation(store.new_generation_name())
    _WithoutInstallers(store, generation, stack, tools).build(reuse)
    return generation


def rebuild(store, keep_current=True, **packages):
    """Build a generation and put it to use. Return what became of the user's files, by their names."""
    fresh = Store(str(store.home), store.name)
    fresh.switch(build(fresh, **packages), keep_current)
    return {item["name"]: item for item in fresh.user_files}
