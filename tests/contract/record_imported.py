"""Records the subjects that are read by importing dlstack. record.py runs this with the release on Python's path."""

import contextlib
import sys
from pathlib import Path

import dlstack

from . import freeze, interfaces, matrix, plans
from .checkout import Checkout


def main(checkout, subject, folder):
    assert Path(dlstack.__file__).is_relative_to(checkout)
    if subject == "plans":
        plans.lay_out_inputs(Path(folder))
        with contextlib.chdir(folder):
            groups = matrix.GROUPS.items()
            plans.save({name: {typed: plans.observe(typed) for typed in requests} for name, requests in groups})
    else:
        freeze(subject, interfaces.read(subject, Checkout(Path(checkout))))


if __name__ == "__main__":
    main(*sys.argv[1:])
