"""NVIDIA's download site on loopback.

FOLDER/site is served, FOLDER/files holds what users download by hand, and FOLDER/catalog.yml has the stand-ins'
checksums and fingerprints, to lay over the catalog.

For molecule, `python -m support.nvidia.site FOLDER` adds its variables to FOLDER/inventory, and serves in the
background for as long as the container is listed there.
"""

import contextlib
import hashlib
import http.server
import os
import re
import shutil
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from . import container_toolkit, drivers, installers, old_torch, packages, payloads
from .debs import Key, repository, under

CATALOG = Path(__file__).parents[3] / "catalog"


def _repositories(keys):
    old, rotated = keys["7fa2af80"], keys["3bf863cc"]
    toolkits = {"ubuntu1604": ("10.0", "10.1"), "debian12": ("12.4", "12.6", "13.0")}
    libraries = {
        "ubuntu1604": [
            *(packages.cudnn(*build) for build in [("7.4.1.5", "9.2"), ("7.4.1.5", "10.0"), ("7.6.5.32", "10.1")]),
            # As on the real site, TensorRT 5.0 is only inside another package, and its successors outrank it.
            [installers.tensorrt5("nvinfer-runtime-trt-repo-ubuntu1604-5.0.2-ga-cuda10.0", keys)],
            *(packages.tensorrt("5.1.5", cuda) for cuda in ("10.0", "10.1")),
        ],
        "debian12": [
            *(packages.cudnn("8.9.7.29", cuda) for cuda in ("11.8", "12.2")),
            *(packages.cudnn(release, "12") for release in ("9.8.0.87", "9.10.2.21", "9.20.0.48")),
            *(packages.tensorrt("10.14.1.48", cuda) for cuda in ("12.9", "13.0")),
            *(packages.tensorrt("10.16.1.11", cuda) for cuda in ("12.9", "13.2")),
        ],
    }
    files = {}
    for name, series in toolkits.items():
        debs = [*drivers.packages(name), *(deb for one in series for deb in packages.toolkit(one))]
        more = [deb for family in libraries[name] for deb in family]
        if name == "ubuntu1604":
            learning = repository(more, old) | {"7fa2af80.pub": old.armoured}
            files |= under(f"compute/machine-learning/repos/{name}/x86_64", learning)
            more = []
        published = {"3bf863cc.pub": rotated.armoured, "7fa2af80.pub": old.armoured}
        files |= under(f"compute/cuda/repos/{name}/x86_64", repository(debs + more, rotated) | published)
    return files


def _downloads():
    """The files at the catalog's own addresses, and the catalog's entries with their checksums."""
    files, entries = {}, {}

    def publish(entry, content):
        files[urlsplit(entry["url"]).path[1:]] = content
        return {**entry, "sha256": hashlib.sha256(content).hexdigest()}

    known = yaml.safe_load((CATALOG / "cuda.yml").read_text())["cuda"]
    for series in payloads.RELEASES:
        patches = enumerate(known[series].get("patches", []), 1)
        entries[series] = {
            "runfile": publish(known[series]["runfile"], installers.runfile(series)),
            "patches": [publish(entry, installers.patch(series, number)) for number, entry in patches],
        }
    known, tarballs = yaml.safe_load((CATALOG / "tarballs.yml").read_text())["tarballs"], {}
    for name, top, lib, compression in [
        ("cudnn-7.1.3-cuda9.1", "cuda", "lib64", "gz"),
        ("cudnn-9.8.0-cuda12", "cudnn-linux-x86_64-9.8.0.87_cuda12-archive", "lib", "xz"),
    ]:
        content = installers.library_tarball(top, lib, *payloads.cudnn(known[name]["version"]), compression)
        tarballs[name] = publish(known[name], content)
    return files, {"cuda": entries, "tarballs": tarballs}


def build(folder):
    published = ("7fa2af80", "3bf863cc", "libnvidia-container")
    keys = {name: Key(name) for name in (*published, "local", "stranger")}
    try:
        downloads, catalog = _downloads()
        site = _repositories(keys) | downloads | drivers.downloads(keys) | {"stranger.pub": keys["stranger"].armoured}
        site |= container_toolkit.site(keys["libnvidia-container"])
        site = {path: data.encode() if isinstance(data, str) else data for path, data in site.items()}
        catalog["keys"] = {name: {"fingerprint": keys[name].fingerprint} for name in published}
        catalog |= drivers.catalog({path: hashlib.sha256(data).hexdigest() for path, data in site.items()})
        files = under("site", site) | under("files", installers.users_files(keys))
    finally:
        for key in keys.values():
            key.close()
    for path, data in {**files, "catalog.yml": yaml.safe_dump(catalog).encode()}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


class _Handler(http.server.SimpleHTTPRequestHandler):
    """A first path segment picks a fault: wrong-key, bad-checksum, or flaky, which cuts each download short once."""

    def do_GET(self):
        fault, path = re.fullmatch(r"(?:/(wrong-key|bad-checksum|flaky))?(/.*)", self.path).groups()
        self.server.requests.append((self.path, self.headers.get("Range")))
        is_key = path.endswith((".pub", "/gpgkey"))
        file = Path(self.translate_path("/stranger.pub" if fault == "wrong-key" and is_key else path))
        if not file.is_file():
            return self.send_error(404)
        is_download = "/repos/" not in path
        data = file.read_bytes() + b"\n" * (fault == "bad-checksum" and is_download)
        start = int(re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "bytes=0-"))[1]) * is_download
        if start >= len(data):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        self.wfile.write(data[start : len(data) // 2 if fault == "flaky" and is_download and not start else None])
        return None

    def log_message(self, *_):
        pass


@dataclass
class Site:
    folder: Path
    url: str
    requests: list = field(default_factory=list)  # each one's path and Range header

    @property
    def variables(self):
        return {"dlstack_nvidia_url": self.url, "dlstack_catalog": [str(self.folder / "catalog.yml")]}


@contextlib.contextmanager
def serving(folder, port=0):
    if not (folder / "catalog.yml").exists():
        build(folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder / "site")) as server:
        site = Site(folder, f"http://127.0.0.1:{server.server_port}")
        server.requests = site.requests
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def _torch_index_port():
    """A scenario that needs torch 0.4.0 names a port, since DLSTACK_TORCH_INDEX is set before this site starts."""
    index = urlsplit(os.environ.get("DLSTACK_TORCH_INDEX", ""))
    return index.port if index.hostname == "127.0.0.1" else 0


def _serve_scenario(folder):
    listed = folder / "inventory/nvidia_site.yml"
    with serving(folder / "nvidia", _torch_index_port()) as site:
        variables = {**site.variables, "nvidia_site": site.url, "users_files": str(site.folder / "files")}
        listed.write_text(yaml.safe_dump({"all": {"vars": variables}}))
        # Closing its output tells the caller that it is ready.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        while (folder / "inventory/container.yml").exists():
            time.sleep(0.2)
    listed.unlink(missing_ok=True)


if __name__ == "__main__":
    shutil.rmtree(Path(sys.argv[1], "nvidia"), ignore_errors=True)
    build(Path(sys.argv[1], "nvidia"))
    if _torch_index_port():
        old_torch.publish(Path(sys.argv[1], "nvidia/site/whl"))
    if not os.fork():
        os.setsid()
        _serve_scenario(Path(sys.argv[1]))
