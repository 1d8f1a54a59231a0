"""Makes, resizes and removes a swap file. One that is in use stays until its successor is ready."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..common.changes import describe_content
from ..common.commands import Shell, StepFailed
from ..common.files import write_atomically
from ..common.ledger import Ledger
from ..facts.disks import file_system
from ..facts.swaps import active_swaps, is_private, swaps_in_fstab, what_is_at

FSTAB = Path("/etc/fstab")
_MARK = "# Added by dlstack.\n"
_MIB = 1 << 20


def with_entry(fstab: str, path: str) -> str:
    """Return fstab's text with a line that turns the swap file on at boot, unless it has one."""
    if path in swaps_in_fstab(fstab):
        return fstab
    if fstab and not fstab.endswith("\n"):
        fstab += "\n"
    # nofail: a lost file must not hold up the boot.
    return f"{fstab}{_MARK}{_escaped(path)} none swap sw,nofail 0 0\n"


def without_entry(fstab: str, path: str, only_ours: bool) -> str:
    """Return fstab's text without the swap file's line. With `only_ours`, a line of the user's stays."""
    mark = re.escape(_MARK) if only_ours else f"(?:{re.escape(_MARK)})?"
    return re.sub(rf"^{mark}[ \t]*{re.escape(_escaped(path))}[ \t]+\S+[ \t]+swap\b.*\n?", "", fstab, flags=re.MULTILINE)


def _escaped(path: str) -> str:
    return path.replace(" ", "\\040")


def is_active(path: str) -> bool:
    return os.path.realpath(path) in active_swaps("/")


def _describe_file(path: str) -> str | None:
    if what_is_at(path) == "absent":
        return None
    return _description(os.stat(path).st_size // _MIB, is_private(path), is_active(path))


def _description(size: int, private: bool, active: bool) -> str:
    access = "for root alone" if private else "open to other users"
    return f"swap file of {size} MiB\n{access}\n{'in use' if active else 'not in use'}\n"


def _swap_lines(fstab: str) -> str:
    """Return the lines of fstab that a diff may show. Those of other file systems may hold passwords."""
    lines = [line for line in fstab.splitlines() if line.split()[2:3] == ["swap"] or f"{line}\n" == _MARK]
    return describe_content("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))


class Swap:
    def __init__(self, ledger: Ledger, shell: Shell) -> None:
        self.ledger, self.shell = ledger, shell
        self.changed = False
        self._pretended_fstab: str | None = None

    def ensure(self, path: str, size: int) -> None:
        """Have a swap file of `size` MiB at `path`, in use and in fstab, and remove those made elsewhere before."""
        found = what_is_at(path)
        if found == "other":
            raise StepFailed(f"{path} is there and is not a swap file, so it stays as it is.")
        self.ledger.changes.note(path, _describe_file(path), _description(size, private=True, active=True))
        earlier = [other for other in self.ledger.record["marks"].get("paths", []) if other != path]
        self.ledger.put("marks", "paths", [*earlier, path])
        self.ledger.claim(path)
        if (found == "absent" or os.stat(path).st_size // _MIB != size) and self._begin_change():
            self._make(Path(path), size)
        if found == "swap" and not is_private(path) and self._begin_change():
            os.chown(path, 0, 0)
            os.chmod(path, 0o600)
        if not is_active(path) and self._begin_change():
            self.shell.run(["swapon", path])
        # Last, so that fstab never names a file that does not work.
        self._save_fstab(with_entry(self._fstab(), path))
        for other in earlier:
            self._remove(other)

    def remove_all(self) -> None:
        for path in self.ledger.record["marks"].get("paths", []):
            self._remove(path)

    def _remove(self, path: str) -> None:
        """Remove a swap file and its line in fstab. A file that was the user's stays, and stays on."""
        ours = self.ledger.owns(path) and what_is_at(path) != "other"
        if ours:
            self.ledger.changes.note(path, _describe_file(path), None)
        if ours and is_active(path) and self._begin_change():
            self.shell.run(["swapoff", path])
        self._save_fstab(without_entry(self._fstab(), path, only_ours=not ours))
        if ours and self._begin_change():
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
            may_reserve = kind in ("btrfs", "ext2/ext3")
            if not (may_reserve and self.shell.attempt(["fallocate", f"--length={size}MiB", new])[0]):
                self.shell.run(["dd", "if=/dev/zero", f"of={new}", "bs=1M", f"count={size}", "conv=notrunc,fsync"])
            self.shell.run(["mkswap", new])
            if is_active(str(path)):
                self.shell.run(["swapoff", path])
            new.replace(path)
        finally:
            new.unlink(missing_ok=True)

    def _begin_change(self) -> bool:
        """Count a change, and return whether to make it, which check mode does not."""
        self.changed = True
        return not self.ledger.check_mode

    def _fstab(self) -> str:
        if self._pretended_fstab is not None:
            return self._pretended_fstab
        return FSTAB.read_bytes().decode(errors="surrogateescape") if FSTAB.exists() else ""

    def _save_fstab(self, text: str) -> None:
        before = self._fstab()
        if text == before:
            return
        self.ledger.changes.note(f"{FSTAB} (its swap lines)", _swap_lines(before), _swap_lines(text))
        if not self._begin_change():
            self._pretended_fstab = text
            return
        write_atomically(FSTAB.resolve(), text.encode(errors="surrogateescape"))
        if os.path.isdir("/run/systemd/system"):
            self.shell.attempt(["systemctl", "daemon-reload"])
