"""Reads which GPU architectures a binary holds native code for. It needs no GPU, and no cuobjdump of the right age."""

import collections
import mmap
import struct

MYPY = False
if MYPY:
    from typing import Any, Iterator, List

MAGIC = struct.pack("<IHH", 0xBA55ED50, 1, 16)
NATIVE = 2


def architectures(path, share=0.5):
    # type: (str, float) -> List[int]
    """Return the architectures, as in sm_75, that more than a share of the kernels have. One kernel proves nothing."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        counts = collections.Counter(_native_entries(data))
    return sorted(arch for arch, count in counts.items() if count > share * max(counts.values()))


def _native_entries(data):
    # type: (Any) -> Iterator[int]
    start = data.find(MAGIC)
    while 0 <= start <= len(data) - 16:
        position = start + 16
        end = min(position + struct.unpack_from("<Q", data, start + 8)[0], len(data))
        while position + 32 <= end:
            kind, _, header, payload, arch = struct.unpack_from("<HHIQ12xI", data, position)
            if header < 32 or position + header + payload > end:
                break
            if kind == NATIVE:
                yield arch
            position += header + payload
        start = data.find(MAGIC, position)
