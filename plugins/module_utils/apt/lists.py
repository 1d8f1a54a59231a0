"""Adds sources to apt and keeps its lists readable. Signatures are always checked."""

from __future__ import annotations

import hashlib
import http.client
import re
import tempfile
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence

from ..common.commands import StepFailed, redacted
from ..common.download import url_opener
from ..common.ledger import Ledger
from ..common.ledger import replace as replace_file
from .apt_get import AptGet
from .keys import keyring, keys_in
from .sources import Change, Entry, entries, list_files, place_of, rewritten

ETC = Path("/etc/apt")
KEYRINGS = Path("/usr/share/keyrings")
CA_BUNDLE = Path("/etc/ssl/certs/ca-certificates.crt")
HEADER = "# Written by dlstack.\n"
_GONE = re.compile(r"\b404\b|(does not have|no longer has) a Release file|is expired")
_UNTRUSTED = re.compile(r"EXPKEYSIG|NO_PUBKEY|KEYEXPIRED")


class Lists:
    def __init__(self, apt: AptGet, ledger: Ledger, archive: Mapping[str, Any] | None) -> None:
        self.apt, self.ledger, self.archive = apt, ledger, archive
        self.notices: list[str] = []
        self.changed = False
        self._fresh = False
        self._needed: dict[str, Path | None] = {}  # the sources that must work, and our file for each

    def add(self, source: Mapping[str, Any]) -> None:
        """Any other entry for the same address makes way, unless it already has the right key."""
        path, ring = ETC / f"sources.list.d/dlstack-{source['name']}.list", KEYRINGS / f"dlstack-{source['name']}.gpg"
        place, fingerprint = place_of(source["url"]), (source.get("fingerprint") or "").upper()
        rivals = [entry for _, entry in self._entries(without=path) if entry.place == place]
        theirs = {entry.signed_by for entry in rivals}
        if len(theirs) == 1 and fingerprint in _keys_at(Path(*theirs)) and not path.exists():
            self._needed[place] = None
            return
        if fingerprint in _keys_at(ring):
            self._write(ring, ring.read_bytes())
        elif self.ledger.check_mode:
            self.changed |= bool(fingerprint) or not ring.exists()
        elif not fingerprint and "://" in source["key"]:
            raise StepFailed(f"The key {redacted(source['key'])} is downloaded, so it needs a fingerprint.")
        else:
            self._write(ring, keyring(self._fetch(source["key"]), fingerprint, redacted(source["key"])))
        entry = Entry("deb", source["url"], source.get("suite") or "/", tuple(source.get("components") or ()))
        self._write(path, HEADER + entry.with_option("signed-by", str(ring)).text())
        why = f"{path.name} has this source, with its present key."
        self._edit(lambda entry: None if entry.place == place else entry, why, path)
        self._needed[place] = path

    def enable(self, components: Sequence[str]) -> None:
        """In files of our own, for each suite of the distribution that lacks them."""
        ours = {
            deb822: ETC / f"sources.list.d/dlstack-components.{'sources' if deb822 else 'list'}" for deb822 in (0, 1)
        }
        if self.ledger.check_mode:
            known = {name for _, entry in self._entries() for name in entry.components}
            self.changed |= not known.issuperset(components)
            return
        self.update()
        theirs = [(path, entry) for path, entry in self._entries() if path not in ours.values() and entry.kind == "deb"]
        official = self._official()
        texts = {0: "", 1: ""}
        seen = {(entry.place, entry.suite, name) for _, entry in theirs for name in entry.components}
        for path, entry in theirs:
            lacking = tuple(name for name in components if (entry.place, entry.suite, name) not in seen)
            is_official = (entry.place, entry.suite) in official if official else _of_this_release(entry)
            if lacking and is_official and "backports" not in entry.suite:
                seen |= {(entry.place, entry.suite, name) for name in lacking}
                deb822 = path.suffix == ".sources"
                texts[deb822] += replace(entry, components=lacking).text(deb822)
        for kind, text in texts.items():
            if text:
                self._write(ours[kind], HEADER + text)
            else:
                self.ledger.release(ours[kind])

    def update(self) -> None:
        """A source of ours must work. One of the user's that does not is named, and passed over."""
        if self._fresh:
            return
        output = self.apt.attempt("update")[1]
        for cure in (self._settle_duplicates, self._move_to_archive, self._trust_archive):
            if cure(output):
                output = self.apt.attempt("update")[1]
        self._fresh = True
        faults = re.findall(r"^(?:E: |W: (?:GPG|OpenPGP|Failed to fetch|An error occurred)).*", output, re.MULTILINE)
        for place, path in self._needed.items():
            if own := [fault for fault in faults if place in fault]:
                # Left in place, it would break every later `apt update`.
                if path and not self.ledger.record["layer"]:
                    self.ledger.release(path)
                raise StepFailed("\n".join([f"apt cannot use the repository {place}:", *own]))
        if re.search(r"list of sources could not be read", output):
            raise StepFailed("\n".join(["apt cannot read its sources:", *faults]))
        self.notices += [f"apt: {fault[3:]}" for fault in faults if f"apt: {fault[3:]}" not in self.notices]

    def follow_lost_files(self, failure: str) -> bool:
        """An ended release's mirror may go on listing files that it has dropped. Returns whether sources moved."""
        lost = re.findall(r"Failed to fetch (\S+?)/(pool/\S+)\s+404 ", failure)
        if not self.archive or not lost:
            return False
        files = {place_of(url): file for url, file in lost}
        stale = [entry for _, entry in self._entries() if entry.place in files and _of_this_release(entry)]
        for entry in stale:
            archive = self._archive_of(entry)
            try:
                supplied = self._exists(f"{archive}/{files[entry.place]}")
            except StepFailed:
                supplied = False
            if not supplied:
                names = ", ".join(urllib.parse.unquote(file).rpartition("/")[2] for _, file in lost[-3:])
                raise StepFailed(
                    f"This release has ended, and {entry.place} lists packages that it no longer has, such as {names}. "
                    f"The archive, {redacted(archive)}, did not supply them either. Ask for another version or source, "
                    "or set dlstack_archive_url to a mirror of the archive that has them."
                )
        return bool(stale) and self._archived(lambda entry: entry in stale)

    def _settle_duplicates(self, output: str) -> bool:
        """apt reads nothing while two entries for one source name different keys."""
        if "Conflicting values set for option Signed-By" not in output:
            return False
        # The key that was set up last is the likeliest to be the present one.
        ordered = sorted(self._entries(), key=lambda row: (bool(row[1].signed_by), row[0].stat().st_mtime))
        keys = {(entry.place, entry.suite): entry.signed_by for _, entry in ordered}
        return self._edit(
            lambda entry: entry if entry.signed_by == keys[entry.place, entry.suite] else None,
            "another entry has this source, with a different key.",
        )

    def _move_to_archive(self, output: str) -> bool:
        """Only suites that their mirror no longer has, and only once the archive is seen to hold the release."""
        archive, reports = self.archive, re.split(r"\n(?!  )", output)
        gone = [report for report in reports if _GONE.search(report)]

        def is_gone(entry: Entry) -> bool:
            named = re.compile(rf"{re.escape(entry.place)}(/? |/dists/){re.escape(entry.suite)}[ /]")
            return _of_this_release(entry) and any(named.search(report) for report in gone)

        if not archive or not any(is_gone(entry) for _, entry in self._entries()):
            return False
        if not self._exists(f"{archive['url']}/dists/{_codename()}/Release"):
            return False
        return self._archived(is_gone)

    def _archive_of(self, entry: Entry) -> str:
        return str((self.archive or {})["security" if re.search(r"-security|/updates", entry.suite) else "url"])

    def _archived(self, is_gone: Callable[[Entry], bool]) -> bool:
        def moved(entry: Entry) -> Entry | None:
            if not is_gone(entry):
                return entry
            url = self._archive_of(entry)
            if not self._exists(f"{url}/dists/{entry.suite}/Release"):
                return None
            # An archive's Release files are no longer renewed. Their signatures are still checked.
            return replace(entry, url=url).with_option("check-valid-until", "no")

        return self._edit(moved, "this release has ended, and what is left of it is in the archive.")

    def _trust_archive(self, output: str) -> bool:
        """An old release's own keys expire. The archive is also signed with those of later releases."""
        package = self.archive and self.archive.get("keyring")
        if not self.archive or not package:
            return False
        places = [place_of(self.archive[name]) for name in ("url", "security")]
        if not any(_UNTRUSTED.search(line) and place in line for line in output.splitlines() for place in places):
            return False
        data = self._fetch(package["url"])
        if hashlib.sha256(data).hexdigest() != package["sha256"]:
            raise StepFailed(f"{package['url']} does not have the sha256 {package['sha256']}. It was not trusted.")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "keys.deb").write_bytes(data)
            self.apt.shell.run(["dpkg-deb", "--extract", Path(folder, "keys.deb"), folder])
            keys = Path(folder, "usr/share/keyrings/debian-archive-keyring.gpg").read_bytes()
        replace_file(ETC / "trusted.gpg.d/dlstack-archive.gpg", keys)
        self.changed = True
        return True

    def _official(self) -> set[tuple[str, str]]:
        listing = self.apt.run("indextargets", "--format", "$(ORIGIN)|$(REPO_URI)|$(RELEASE)")
        rows = re.findall(r"^(?:Debian|Ubuntu)\|(\S+)\|(\S+)$", listing, re.MULTILINE)
        return {(place_of(url), suite) for url, suite in rows}

    def _entries(self, without: Path | None = None) -> list[tuple[Path, Entry]]:
        return [(path, entry) for path in list_files(ETC) if path != without for entry in entries(path)]

    def _write(self, path: Path, content: str | bytes) -> None:
        if self.ledger.write(path, content):
            self.changed, self._fresh = True, False

    def _edit(self, change: Change, why: str, in_favour_of: Path | None = None) -> bool:
        texts = {path: rewritten(path, change, why) for path in list_files(ETC) if path != in_favour_of}
        for path, text in texts.items():
            if text is not None:
                self.ledger.edit(path, text, in_favour_of)
                self.changed, self._fresh = True, False
                backup = self.ledger.backup_of(path, "edited" if in_favour_of else "repaired")
                self.notices += [f"Changed {path}: {why} The backup is {backup}."] * (not self.ledger.check_mode)
        return any(text is not None for text in texts.values())

    def _open(self, url: str, method: str) -> bytes:
        configured = self.apt.shell.run(["apt-config", "dump", "Acquire::http::Proxy", "Acquire::https::Proxy"])
        proxies = {f"{scheme}_proxy": proxy for scheme, proxy in re.findall(r'(https?)::Proxy "(http.+)"', configured)}
        opener = url_opener({**proxies, **self.apt.shell.env}, None)
        with opener.open(urllib.request.Request(url, method=method), timeout=60) as response:
            return bytes(response.read())

    def _fetch(self, address: str) -> bytes:
        if "://" not in address:
            return Path(address).read_bytes()
        for _ in range(3):
            try:
                return self._open(address, "GET")
            except (OSError, http.client.HTTPException) as error:
                fault = str(error)
        raise StepFailed(redacted(f"Cannot download {address}: {fault}"))

    def _exists(self, url: str) -> bool:
        try:
            self._open(url, "HEAD")
        except (OSError, http.client.HTTPException) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code == http.HTTPStatus.NOT_FOUND:
                return False
            raise StepFailed(
                redacted(f"This release has ended, and its archive does not answer: {url}: {error}")
            ) from None
        return True


def _keys_at(path: Path) -> dict[str, bytes]:
    return keys_in(path.read_bytes()) if "\n" not in str(path) and path.is_file() else {}


def _codename() -> str:
    """Debian 9's first releases have no VERSION_CODENAME."""
    release = Path("/etc/os-release").read_text(encoding="utf-8")
    match = re.search(r'CODENAME="?([a-z]+)', release) or re.search(r"^VERSION=.*\(([a-z]+)\)", release, re.MULTILINE)
    return match[1] if match else "unknown"


def _of_this_release(entry: Entry) -> bool:
    """The distribution's own entries, as far as their looks tell: a third party's may name the same suite."""
    suite = re.fullmatch(rf"{_codename()}(-(updates|security|backports)|/updates)?", entry.suite)
    usual = re.fullmatch(r"[^/]+(/(pub/|linux/)*(debian|debian-security|ubuntu))?|etc/apt/mirrors/.*", entry.place)
    return bool(suite and usual)
