"""Builds real Debian packages, OpenPGP keys and signed flat repositories."""

import gzip
import hashlib
import io
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass, field
from email.utils import formatdate
from pathlib import Path


class Link(str):
    """A symbolic link's target, among files."""


def tarball(files, compression="gz"):
    """`files` maps a path to text, bytes or a Link. Scripts and ELF files are executable."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", format=tarfile.GNU_FORMAT) as archive:
        for folder in sorted({str(parent) for path in files for parent in Path(path).parents} - {"."}):
            entry = tarfile.TarInfo(f"./{folder}")
            entry.type, entry.mode = tarfile.DIRTYPE, 0o755
            archive.addfile(entry)
        for path, content in files.items():
            entry, data = tarfile.TarInfo(f"./{path}"), content.encode() if isinstance(content, str) else content
            if isinstance(content, Link):
                entry.type, entry.linkname, data = tarfile.SYMTYPE, content, b""
            entry.size, entry.mode = len(data), 0o755 if data.startswith((b"#!", b"\x7fELF")) else 0o644
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def under(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


@dataclass
class Deb:
    name: str
    version: str
    depends: str = ""
    files: dict = field(default_factory=dict)
    scripts: dict = field(default_factory=dict)  # such as postinst, without its first line
    fields: dict = field(default_factory=dict)  # such as Conflicts

    @property
    def filename(self):
        return f"{self.name}_{self.version.rpartition(':')[2]}_amd64.deb"

    @property
    def control(self):
        fields = {"Package": self.name, "Version": self.version, "Architecture": "amd64", "Depends": self.depends}
        fields |= {**self.fields, "Maintainer": "dlstack tests", "Description": "stand-in"}
        return "".join(f"{name}: {value}\n" for name, value in fields.items() if value)

    def __bytes__(self):
        control = {"control": self.control, **{n: f"#!/bin/sh\nset -e\n{text}\n" for n, text in self.scripts.items()}}
        if any(".so" in path for path in self.files):
            control["triggers"] = "activate-noawait ldconfig\n"
        # Without the time in gzip's header, so that an index's checksum holds whenever the package is built.
        packed = (gzip.compress(tarball(files, ""), mtime=0) for files in (control, self.files))
        members = dict(zip(("debian-binary", "control.tar.gz", "data.tar.gz"), (b"2.0\n", *packed), strict=True))
        return b"!<arch>\n" + b"".join(
            f"{name:16}{0:<12}{0:<6}{0:<6}{100644:<8}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)
            for name, data in members.items()
        )


class Key:
    def __init__(self, name):
        self._home = tempfile.TemporaryDirectory(prefix="gpg-")
        self._gpg("--passphrase=", "--quick-generate-key", f"{name} (stand-in)", "rsa2048", "sign", "never")
        rows = self._gpg("--with-colons", "--fingerprint").decode().splitlines()
        self.fingerprint = next(row.split(":")[9] for row in rows if row.startswith("fpr:"))
        self.armoured, self.binary = self._gpg("--armor", "--export"), self._gpg("--export")

    def sign(self, data, *how):
        return self._gpg("--digest-algo=SHA512", "--armor", *how, data=data)

    def close(self):
        subprocess.run(["gpgconf", f"--homedir={self._home.name}", "--kill", "gpg-agent"], check=True)
        self._home.cleanup()

    def _gpg(self, *arguments, data=b""):
        command = ["gpg", "--batch", "--quiet", f"--homedir={self._home.name}", *arguments]
        return subprocess.run(command, input=data, check=True, capture_output=True).stdout


def repository(debs, key, heading="Origin: NVIDIA\nLabel: NVIDIA CUDA\nArchitecture: x86_64\n"):
    """The files of a flat repository."""
    files, index = _pool(debs, ".")
    indexes = {"Packages": index, "Packages.gz": gzip.compress(index)}
    return files | _signed(indexes, heading, key)


def archive(origin, suite, components, key):
    """The files of a distribution's archive. `components` has the packages of each."""
    files, indexes = {}, {}
    for name, debs in components.items():
        pool, indexes[f"{name}/binary-amd64/Packages"] = _pool(debs, "pool")
        files |= under("pool", pool)
    heading = f"Origin: {origin}\nLabel: {origin}\nSuite: {suite}\nCodename: {suite}\nArchitectures: amd64\n"
    return files | under(f"dists/{suite}", _signed(indexes, f"{heading}Components: {' '.join(components)}\n", key))


def _pool(debs, folder):
    """Return the packages' files by name, and the index that lists them in `folder`."""
    files = {deb.filename: bytes(deb) for deb in debs}
    index = "\n".join(
        f"{deb.control}Filename: {folder}/{deb.filename}\nSize: {len(data)}\n"
        f"SHA256: {hashlib.sha256(data).hexdigest()}\n"
        for deb in debs
        for data in [files[deb.filename]]
    )
    return files, index.encode()


def _signed(indexes, heading, key):
    release = f"{heading}Date: {formatdate(usegmt=True)}\nSHA256:\n"
    release += "".join(f" {hashlib.sha256(data).hexdigest()} {len(data)} {name}\n" for name, data in indexes.items())
    signed = {"Release.gpg": key.sign(release.encode(), "--detach-sign")}
    return {**indexes, "Release": release, **signed, "InRelease": key.sign(release.encode(), "--clearsign")}
