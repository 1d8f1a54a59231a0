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
from typing import Any, Callable, Iterable, Mapping, Sequence

from ..common.commands import StepFailed, redacted
from ..common.download import url_opener
from ..common.files import HEADER, write_atomically
from ..common.ledger import Ledger
from ..facts.network import apt_proxies
from ..facts.openpgp import keys_in
from ..facts.operating_system import codename
from .apt_get import AptGet
from .keys import keyring
from .rehearsal import ETC, Rehearsal
from .sources import Change, Entry, entries, list_files, place_of, rewritten

KEYRINGS = Path("/usr/share/keyrings")
ARCHIVE_KEYS = ETC / "trusted.gpg.d/dlstack-archive.gpg"
CA_BUNDLE = Path("/etc/ssl/certs/ca-certificates.crt")
_GONE = re.compile(r"\b404\b|(does not have|no longer has) a Release file|is expired")
_UNTRUSTED = re.compile(r"EXPKEYSIG|NO_PUBKEY|KEYEXPIRED")


class Lists:
    """`archive` says where an ended release is kept. In check mode, apt reads the sources of the `rehearsal`."""

    def __init__(
        self, apt: AptGet, ledger: Ledger, archive: Mapping[str, Any] | None, rehearsal: Rehearsal | None
    ) -> None:
        self.apt, self.ledger, self.archive, self.rehearsal = apt, ledger, archive, rehearsal
        self.can_update = rehearsal is None or rehearsal.own_lists
        self.notices: list[str] = []
        self.changed = False
        self._fresh = False
        self._needed: dict[str, Path | None] = {}  # the sources that must work, and our file for each

    def add(self, source: Mapping[str, Any]) -> None:
        """Add a source and its key. Any other entry for its address makes way, unless that has the right key."""
        path, ring = ETC / f"sources.list.d/dlstack-{source['name']}.list", KEYRINGS / f"dlstack-{source['name']}.gpg"
        place, fingerprint = place_of(source["url"]), (source.get("fingerprint") or "").upper()
        rivals = [entry for _, entry in self._entries(without=path) if entry.place == place]
        theirs = {entry.signed_by for entry in rivals}
        if len(theirs) == 1 and fingerprint in _keys_at(Path(*theirs)) and not path.exists():
            self._needed[place] = None
            return
        if fingerprint in _keys_at(ring):
            self._write(ring, ring.read_bytes())
        elif not self.can_update:
            if fingerprint or not ring.exists():
                self.changed = True
                self.ledger.changes.note_file(ring, _describe_keys([fingerprint or f"from {source['key']}"]))
        elif not fingerprint and "://" in source["key"]:
            raise StepFailed(f"The key {redacted(source['key'])} is downloaded, so it needs a fingerprint.")
        else:
            keys = keyring(self._fetch(source["key"]), fingerprint, redacted(source["key"]))
            self._write(ring, keys, shown_as=_describe_keys(keys_in(keys)))
        entry = Entry("deb", source["url"], source.get("suite") or "/", tuple(source.get("components") or ()))
        self._write(path, (HEADER + entry.with_option("signed-by", str(ring)).text()).encode())
        why = f"{path.name} has this source, with its present key."
        self._edit(lambda entry: None if entry.place == place else entry, why, path)
        self._needed[place] = path

    def enable(self, components: Sequence[str]) -> None:
        """Add components to each suite of the distribution that lacks them, in files of our own."""
        # An entry is written in the format of the one that it extends.
        ours = {suffix: ETC / f"sources.list.d/dlstack-components{suffix}" for suffix in (".list", ".sources")}
        if not self.can_update:
            # Without lists, a mirror at an unusual address cannot be told from a third party.
            known = {name for _, entry in self._entries() for name in entry.components}
            self.changed |= not known.issuperset(components)
        self.update()
        theirs = [(path, entry) for path, entry in self._entries() if path not in ours.values() and entry.kind == "deb"]
        official = self._official()
        texts = dict.fromkeys(ours, "")
        seen = {(entry.place, entry.suite, name) for _, entry in theirs for name in entry.components}
        for path, entry in theirs:
            lacking = tuple(name for name in components if (entry.place, entry.suite, name) not in seen)
            is_official = (entry.place, entry.suite) in official if official else _of_this_release(entry)
            if lacking and is_official and "backports" not in entry.suite:
                seen |= {(entry.place, entry.suite, name) for name in lacking}
                texts[path.suffix] += replace(entry, components=lacking).text(deb822=path.suffix == ".sources")
        for suffix, path in ours.items():
            if texts[suffix]:
                self._write(path, (HEADER + texts[suffix]).encode())
            elif self.ledger.owns(path):
                self.changed = True
                self.ledger.release(path)
                if self.rehearsal:
                    self.rehearsal.remove(path)

    def update(self) -> None:
        """Download the lists. A source of ours must work; one of the user's that does not is named in a notice."""
        if self._fresh or not self.can_update:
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
        """Move to the archive where a mirror lists files that it has dropped. Return whether any source moved."""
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
        return bool(stale) and self._point_at_archive(lambda entry: entry in stale)

    def _settle_duplicates(self, output: str) -> bool:
        """Drop the entries that name one source with another key, since apt reads nothing while they differ."""
        if "Conflicting values set for option Signed-By" not in output:
            return False
        # The key that was set up last is the likeliest to be the present one.
        ordered = sorted(
            self._entries(), key=lambda row: (bool(row[1].signed_by), self._current(row[0]).stat().st_mtime)
        )
        keys = {(entry.place, entry.suite): entry.signed_by for _, entry in ordered}
        return self._edit(
            lambda entry: entry if entry.signed_by == keys[entry.place, entry.suite] else None,
            "another entry has this source, with a different key.",
        )

    def _move_to_archive(self, output: str) -> bool:
        """Move the suites that their mirror no longer has, once the archive is seen to hold the release."""
        archive, reports = self.archive, re.split(r"\n(?!  )", output)
        gone = [report for report in reports if _GONE.search(report)]

        def is_gone(entry: Entry) -> bool:
            named = re.compile(rf"{re.escape(entry.place)}(/? |/dists/){re.escape(entry.suite)}[ /]")
            return _of_this_release(entry) and any(named.search(report) for report in gone)

        if not archive or not any(is_gone(entry) for _, entry in self._entries()):
            return False
        if not self._exists(f"{archive['url']}/dists/{codename('/')}/Release"):
            return False
        return self._point_at_archive(is_gone)

    def _archive_of(self, entry: Entry) -> str:
        return str((self.archive or {})["security" if re.search(r"-security|/updates", entry.suite) else "url"])

    def _point_at_archive(self, is_gone: Callable[[Entry], bool]) -> bool:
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
        """Trust the keys of later releases, which also sign the archive, once an old release's own have expired."""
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
        # Not in the ledger: the user's own sources need these keys from now on.
        self.ledger.changes.note_file(ARCHIVE_KEYS, _describe_keys(keys_in(keys)))
        if self.rehearsal:
            self.rehearsal.write(ARCHIVE_KEYS, keys)
        else:
            write_atomically(ARCHIVE_KEYS, keys)
        self.changed = True
        return True

    def _official(self) -> set[tuple[str, str]]:
        """Return the places and suites whose lists say that they are the distribution's."""
        listing = self.apt.run("indextargets", "--format", "$(ORIGIN)|$(REPO_URI)|$(RELEASE)")
        rows = re.findall(r"^(?:Debian|Ubuntu)\|(\S+)\|(\S+)$", listing, re.MULTILINE)
        return {(place_of(url), suite) for url, suite in rows}

    def _files(self) -> list[Path]:
        """Return the source files. In check mode they include those that would have been added."""
        if self.rehearsal:
            return [self.rehearsal.original_of(copy) for copy in list_files(self.rehearsal.copy_of(ETC))]
        return list_files(ETC)

    def _current(self, path: Path) -> Path:
        """Return where a source file can be read as it is now, or as it would be by now."""
        return self.rehearsal.copy_of(path) if self.rehearsal else path

    def _entries(self, without: Path | None = None) -> list[tuple[Path, Entry]]:
        return [(path, entry) for path in self._files() if path != without for entry in entries(self._current(path))]

    def _write(self, path: Path, data: bytes, shown_as: str | None = None) -> None:
        if self.ledger.write(path, data, shown_as):
            self.changed, self._fresh = True, False
            if self.rehearsal:
                self.rehearsal.write(path, data)

    def _edit(self, change: Change, why: str, in_favour_of: Path | None = None) -> bool:
        """Apply `change` to the entries of all other source files, and return whether any changed."""
        texts = {path: rewritten(self._current(path), change, why) for path in self._files() if path != in_favour_of}
        edited = {path: text for path, text in texts.items() if text is not None}
        for path, text in edited.items():
            self.ledger.edit(path, text, in_favour_of)
            self.changed, self._fresh = True, False
            if self.rehearsal:
                self.rehearsal.write(path, text.encode(errors="surrogateescape"))
            else:
                backup = self.ledger.backup_of(path, "edited" if in_favour_of else "repaired")
                self.notices.append(f"Changed {path}: {why} The backup is {backup}.")
        return bool(edited)

    def _open(self, url: str, method: str) -> bytes:
        proxies = {f"{scheme}_proxy": proxy for scheme, proxy in apt_proxies().items()}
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


def _describe_keys(names: Iterable[str]) -> str:
    return "".join(f"OpenPGP key {name}\n" for name in names)


def _keys_at(path: Path) -> dict[str, bytes]:
    return keys_in(path.read_bytes()) if "\n" not in str(path) and path.is_file() else {}


def _of_this_release(entry: Entry) -> bool:
    """Return whether an entry looks like the distribution's own. A third party's may name the same suite."""
    suite = re.fullmatch(rf"{codename('/')}(-(updates|security|backports)|/updates)?", entry.suite)
    usual = re.fullmatch(r"[^/]+(/(pub/|linux/)*(debian|debian-security|ubuntu))?|etc/apt/mirrors/.*", entry.place)
    return bool(suite and usual)
