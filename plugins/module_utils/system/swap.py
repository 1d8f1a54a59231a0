"""Makes, resizes and removes a swap file. One that is in use stays until its successor is ready."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..common.commands import Shell, StepFailed
from ..common.ledger import Ledger, replace
from ..facts.probe import read, unescaped
from ..facts.survey import file_system, swap_file

FSTAB = Path("/etc/fstab")
_MARK = "# Added by dlstack.\n"
_MIB = 1 << 20


def with_entry(fstab: str, path: str) -> str:
    rows = (line.split() for line in fstab.splitlines())
    if any(row[2:3] == ["swap"] and unescaped(row[0]) == path and "noauto" not in "".join(row[3:4]) for row in rows):
        return fstab
    # nofail: a lost file must not hold up the boot.
    return fstab + "\n" * (fstab[-1:] not in ("", "\n")) + f"{_MARK}{_escaped(path)} none swap sw,nofail 0 0\n"


def without_entry(fstab: str, path: str, only_ours: bool) -> str:
    mark = re.escape(_MARK) if only_ours else f"(?:{re.escape(_MARK)})?"
    return re.sub(rf"^{mark}[ \t]*{re.escape(_escaped(path))}[ \t]+\S+[ \t]+swap\b.*\n?", "", fstab, flags=re.MULTILINE)


def _escaped(path: str) -> str:
    return path.replace(" ", "\\040")


def is_active(path: str) -> bool:
    return os.path.realpath(path) in (unescaped(line.split()[0]) for line in read("/proc/swaps").splitlines()[1:])


class Swap:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.changed = False

    def ensure(self, path: str, size: int) -> None:
        found = swap_file(path)
        if found == "other":
            raise StepFailed(f"{path} is there and is not a swap file, so it stays as it is.")
        earlier = [other for other in self.ledger.record["marks"].get("paths", []) if other != path]
        self.ledger.put("marks", "paths", [*earlier, path])
        self.ledger.claim(path)
        if (found == "absent" or os.stat(path).st_size // _MIB != size) and self._acts():
            self._make(Path(path), size)
        if found == "swap" and (os.stat(path).st_mode & 0o177 or os.stat(path).st_uid) and self._acts():
            os.chown(path, 0, 0)
            os.chmod(path, 0o600)
        if not is_active(path) and self._acts():
            self.shell.run(["swapon", path])
        # Last, so that fstab never names a file that does not work.
        self._save_fstab(with_entry(self._fstab(), path))
        for other in earlier:
            self._remove(other)

    def remove_all(self) -> None:
        for path in self.ledger.record["marks"].get("paths", []):
            self._remove(path)

    def _remove(self, path: str) -> None:
        """A swap file that was the user's stays, and stays on."""
        ours = self.ledger.owns(path) and swap_file(path) != "other"
        if ours and is_active(path) and self._acts():
            self.shell.run(["swapoff", path])
        self._save_fstab(without_entry(self._fstab(), path, only_ours=not ours))
        if ours and self._acts():
            self.ledger.release(path)
        self.ledger.save(claims=[claim for claim in self.ledger.record["claims"] if claim != path])
        self.ledger.put("marks", "paths", [other for other in self.ledger.record["marks"]["paths"] if other != path])

    def _make(self, path: Path, size: int) -> None:
        new = path.with_name(f".{path.name}.dlstack")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            new.unlink(missing_ok=True)
            new.touch(0o600)
            kind = file_system(str(new))
            if kind == "btrfs":
                # Swap cannot be copy-on-write, and only an empty file can be told so.
                self.shell.run(["chattr", "+C", new])
            # Elsewhere, older kernels take space that is only reserved for holes.
            if (
                kind not in ("btrfs", "ext2/ext3")
                or not self.shell.attempt(["fallocate", f"--length={size}MiB", new])[0]
            ):
                self.shell.run(["dd", "if=/dev/zero", f"of={new}", "bs=1M", f"count={size}", "conv=notrunc,fsync"])
            self.shell.run(["mkswap", new])
            if is_active(str(path)):
                self.shell.run(["swapoff", path])
            new.replace(path)
        finally:
            new.unlink(missing_ok=True)

    def _acts(self) -> bool:
        self.changed = True
        return not self.ledger.check_mode

    def _fstab(self) -> str:
        return FSTAB.read_bytes().decode(errors="surrogateescape") if FSTAB.exists() else ""

    def _save_fstab(self, text: str) -> None:
        if text != self._fstab() and self._acts():
            replace(FSTAB.resolve(), text.encode(errors="surrogateescape"))
            if os.path.isdir("/run/systemd/system"):
                self.shell.attempt(["systemctl", "daemon-reload"])
