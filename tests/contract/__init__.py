"""What was released, and must stay. record.py says how the expected values in frozen/ are made.

These tests see dlstack as its users do. Of its Python they import only `dlstack`, `dlstack.verbs`, `dlstack.hosts` and
`dlstack.cli`.
"""

import json
from pathlib import Path

FROZEN = Path(__file__).with_name("frozen")
STORED = Path(__file__).with_name("stored")


def frozen(subject):
    return json.loads((FROZEN / f"{subject}.json").read_text())


def freeze(subject, entries):
    """Write a JSON object with one entry a line."""
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items()]
    (FROZEN / f"{subject}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
