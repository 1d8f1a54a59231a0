"""dlstack.lock: YAML with a package to a line. docs/reproducing.md describes the fields."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from ..model.errors import BadInput
from ..model.lock import Lock
from ..userfiles.text import MAX_BYTES, read_text
from ..userfiles.yaml_files import parse_yaml

FORMAT = 1
NAME = "dlstack.lock"
_SIGNATURE = "Written by `dlstack lock`"
_HEADER = f"# {_SIGNATURE}. To change it, run that again: an edited lock is refused.\n"
_KEYS = ("format", "made_for", "gpus", "driver", "system", "system_source", "stacks")


class _Later(BadInput):
    pass


def dump(content: Mapping[str, Any]) -> str:
    plain = json.loads(json.dumps({**content, "sha256": _digest(content)}))
    return _HEADER + yaml.dump(plain, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=2**20)


def read_lock(path: Path) -> Lock:
    if not path.exists():
        raise BadInput(f"There is no lock at {path}. Write one with `dlstack lock`.")
    return Lock(path, _checked(read_text(path), path))


def earlier_stacks(path: Path) -> Mapping[str, Mapping[str, Any]]:
    """Those of the lock that is about to be replaced. A damaged lock has none, and any other file is not replaced."""
    try:
        return read_lock(path).stacks
    except BadInput as error:
        content = read_text(path) if path.exists() else ""
        if isinstance(error, _Later):
            raise
        if content and _SIGNATURE not in content:
            raise BadInput(f"{path} is not a lock, so it was not overwritten. Name another file with -o.") from None
        return {}


def read_bundled_lock(bundle: Path) -> Lock:
    """`bundle` is the tar file, or the folder that it unpacks to."""
    import tarfile

    if bundle.is_dir():
        return Lock(bundle, read_lock(bundle / NAME).content, is_bundle=True)
    try:
        with tarfile.open(bundle, "r:") as tar:
            first = tar.next()
            file = tar.extractfile(first) if first and Path(first.name).name == NAME else None
            content = file.read(MAX_BYTES).decode(errors="replace") if file else None
    except OSError as error:
        raise BadInput(f"Cannot read {bundle}: {error.strerror}.") from None
    except tarfile.TarError:
        content = None
    if content is None:
        raise BadInput(f"{bundle} is not a bundle. Make one with `dlstack bundle`, and do not compress it.")
    return Lock(bundle, _checked(content, bundle), is_bundle=True)


def _checked(text: str, path: Path) -> dict[str, Any]:
    content = parse_yaml(text, path, typed=True)
    if isinstance(content, dict) and isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise _Later(f"{path} was written by a later release of dlstack, in format {content['format']}. Upgrade.")
    if not isinstance(content, dict) or not set(_KEYS) <= set(content):
        raise BadInput(f"{path} is not a lock. Write one with `dlstack lock`.")
    if content.pop("sha256", None) != _digest(content):
        raise BadInput(
            f"{path} does not match its own sha256: a version or hash in it was changed, or it was cut short. "
            "Restore it, or write it anew with `dlstack lock`."
        )
    return content


def _digest(content: Mapping[str, Any]) -> str:
    """Of the values, so that line ends, encodings and comments do not count."""
    try:
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    except (TypeError, ValueError):
        return ""


class _Dumper(yaml.SafeDumper):
    def represent_dict(self, data: Any) -> yaml.MappingNode:
        is_package = {"name", "sha256"} <= set(data)
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True if is_package else None)


_Dumper.add_representer(dict, _Dumper.represent_dict)
