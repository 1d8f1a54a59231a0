"""Lays a lock out as YAML, with a package to a line."""

from __future__ import annotations

from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def represent_dict(self, data: Any) -> yaml.MappingNode:
        is_package = {"name", "sha256"} <= set(data)
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True if is_package else None)


_Dumper.add_representer(dict, _Dumper.represent_dict)


def laid_out(content: Any) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=2**20)
