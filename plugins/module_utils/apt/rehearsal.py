"""A private copy of apt's sources, pins and keys, in which check mode makes its changes."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from ..common.files import write_atomically
from ..facts.network import APT_UPDATE_HOOKS

ETC = Path("/etc/apt")
# Where apt looks for each part: its setting, and the name under /etc/apt.
_PARTS = {
    "Dir::Etc::SourceList": "sources.list",
    "Dir::Etc::SourceParts": "sources.list.d",
    "Dir::Etc::PreferencesParts": "preferences.d",
    "Dir::Etc::TrustedParts": "trusted.gpg.d",
}
# Other packages hang commands on these, which stamp, rebuild or delete files of the host's.
_HOOKS = (*APT_UPDATE_HOOKS, "APT::Install::Pre-Invoke", "APT::Install::Post-Invoke-Success", "AptCli::Hooks")


class Rehearsal:
    """With `options`, apt reads the copy and writes only within `folder`.

    With `own_lists`, it downloads package lists there. Otherwise it reads the host's, which must not be updated.
    """

    def __init__(self, folder: Path, own_lists: bool) -> None:
        self.folder, self.own_lists = folder, own_lists
        self._new_keys: list[Path] = []
        folder.chmod(0o755)  # apt downloads, and checks signatures, as a user of its own.
        for name in _PARTS.values():
            self._copy_in(ETC / name)
        settings = {setting: self.copy_of(ETC / name) for setting, name in _PARTS.items()}
        settings.update({"Dir::Cache": folder, "Dir::Log": folder})
        (folder / "archives/partial").mkdir(parents=True)
        if own_lists:
            (folder / "lists/partial").mkdir(parents=True)
            settings["Dir::State::Lists"] = folder / "lists"
        lines = [f'{setting} "{path}";' for setting, path in settings.items()]
        lines += [f"#clear {hook};" for hook in (*_HOOKS, "Acquire::Languages")]
        lines.append('Acquire::Languages "none";')
        (folder / "apt.conf").write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.options = ("--config-file", str(folder / "apt.conf"))

    def copy_of(self, path: Path) -> Path:
        return self.folder / path.relative_to("/")

    def original_of(self, copy: Path) -> Path:
        return "/" / copy.relative_to(self.folder)

    def write(self, path: Path, data: bytes) -> None:
        """Write the copy of a file. A source that names a new key is given that key's copy."""
        if path.suffix == ".gpg":
            self._new_keys.append(path)
        else:
            for key in self._new_keys:
                data = data.replace(os.fsencode(key), os.fsencode(self.copy_of(key)))
        write_atomically(self.copy_of(path), data)

    def remove(self, path: Path) -> None:
        self.copy_of(path).unlink(missing_ok=True)

    def _copy_in(self, path: Path) -> None:
        copy = self.copy_of(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            shutil.copy2(path, copy)
        elif path.suffix == ".d":
            # A source may hold a password, and only apt's main process reads it.
            copy.mkdir(0o700 if path.name == "sources.list.d" else 0o755)
            for file in path.glob("*"):
                if file.is_file():
                    shutil.copy2(file, copy / file.name)
