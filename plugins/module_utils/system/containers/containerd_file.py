"""Adds NVIDIA's runtime to the end of containerd's config.toml, and takes it out again.

A drop-in will not do: in containerd 1, it replaces all of the user's settings for Kubernetes.
"""

from __future__ import annotations

import re
from typing import Mapping

from ...facts.container_settings import cri_table

Tables = Mapping[str, Mapping[str, str]]
_BEGIN, _END = "# BEGIN dlstack: NVIDIA's runtime", "# END dlstack"
_BLOCK = re.compile(rf"(?:\r?\n)?^{_BEGIN}\r?\n.*?^{_END}(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE)
# By the file's version. containerd 2 reads the earlier ones too.
_CRI = {"1": "plugins.cri.containerd", "2": 'plugins."io.containerd.grpc.v1.cri".containerd'}
UNSET = ('""', "''", "0", "false", "[]")


def with_runtime(text: str, tables: Tables) -> str:
    """`tables` are the settings in effect. The runtime is a copy of the default one, with its cgroup driver."""
    if not re.search(r"^\s*[^#\s]", text, re.MULTILINE):
        text += f"\nversion = {tables['']['version']}\n" if text else f"version = {tables['']['version']}\n"
    declared = re.search(r"^\W*version\W*=\s*(\d+)", re.sub(r"#.*", "", text), re.MULTILINE)
    effective = str(cri_table(tables))
    cri = _CRI.get(declared[1] if declared else "1", effective)
    model = f"{effective}.runtimes.runc"
    if model not in tables:
        model = f"{effective}.runtimes.{tables[effective]['default_runtime_name'][1:-1]}"
    own = {"runtime_type": '"io.containerd.runc.v2"', **_set_in(tables, model)}
    options = _set_in(tables, f"{model}.options")
    lines = _table(f"{cri}.runtimes.nvidia", own)
    lines += _table(f"{cri}.runtimes.nvidia.options", {**options, "BinaryName": '"/usr/bin/nvidia-container-runtime"'})
    if not _names_a_runtime(text):
        # containerd 1 forgets its built-in runtime once the file names any other.
        lines += _table(f"{cri}.runtimes.runc", {"runtime_type": own["runtime_type"]})
    ending = "\r\n" if "\r\n" in text else "\n"
    return text + ending.join(["", _BEGIN, *lines, _END, ""])


def without_runtime(text: str) -> str:
    """Take the block out. What the user has put below it stays on a line of its own."""
    block = _BLOCK.search(text)
    if not block:
        return text
    before, after = text[: block.start()], text[block.end() :]
    runc = re.search(rf"^\[\S+\.runtimes\.runc\].*(?=^{_END})", block[0], re.DOTALL | re.MULTILINE)
    # The table of runc stays if the user has built on it since.
    if runc and (len(runc[0].splitlines()) > 2 or _names_a_runtime(before + after)):
        after = runc[0] + after
    return before + ("\n" if after and not before.endswith("\n") else "") + after


def _names_a_runtime(text: str) -> bool:
    return bool(re.search(r"^[^#\n]*\bruntimes\b", text, re.MULTILINE))


def _set_in(tables: Tables, name: str) -> dict[str, str]:
    return {key: value for key, value in tables.get(name, {}).items() if value not in UNSET}


def _table(name: str, settings: Mapping[str, str]) -> list[str]:
    return [f"[{name}]", *(f"  {key} = {value}" for key, value in settings.items())]
