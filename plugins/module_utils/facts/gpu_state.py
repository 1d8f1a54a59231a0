"""Asks nvidia-smi for each GPU's condition: its errors, its heat, its links and its jobs."""

import os
import re

from .commands import attempt
from .files import read
from .nvidia_smi import SMI_TIMEOUT, find_smi, with_driver_folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Sequence, Tuple

    from ...plugin_utils.model.gpu_facts import GpuState, GpuStates

    Row = Dict[str, str]

_NUMBERS = {
    "index": "index",
    "temperature": "temperature.gpu",
    "utilization": "utilization.gpu",
    "memory_used": "memory.used",
    "pcie_generation": "pcie.link.gen.current",
    "pcie_generation_max": "pcie.link.gen.max",
    "pcie_width": "pcie.link.width.current",
    "pcie_width_max": "pcie.link.width.max",
    "ecc_corrected": "ecc.errors.corrected.volatile.total",
    "ecc_uncorrected": "ecc.errors.uncorrected.volatile.total",
}
_RETIRED = ("retired_pages.sbe", "retired_pages.dbe")
_REMAPPED = ("remapped_rows.correctable", "remapped_rows.uncorrectable")
# R535 renamed it, and so far takes both names.
_THROTTLE = ("clocks_throttle_reasons.active", "clocks_event_reasons.active")
_OTHERS = ("uuid", "name", "pci.bus_id", "display_active", "retired_pages.pending", "fabric.state", "fabric.status")
_FIELDS = _OTHERS + _RETIRED + _THROTTLE + tuple(sorted(_NUMBERS.values()))
_REMAP_FIELDS = ("gpu_uuid", "remapped_rows.pending", "remapped_rows.failure") + _REMAPPED
_REJECTED = re.compile(r'Field "(\S+)" is not a valid field')
_COMPLAINT = re.compile(r"\[(GPU is lost|GPU requires reset|Unknown Error)[^\]]*\]")


class _Failed(Exception):
    pass


class _Hung(_Failed):
    pass


class _Smi:
    def __init__(self, root):
        # type: (str) -> None
        self.program, self.variables = find_smi(root) or "nvidia-smi", with_driver_folders(root)

    def run(self, *arguments):
        # type: (str) -> Tuple[int, str]
        code, printed = attempt([self.program, *arguments], SMI_TIMEOUT, self.variables)
        if code is None:
            raise _Hung("{}: {}".format(self.program, printed))
        return code, printed

    def query(self, subject, fields, *options):
        # type: (str, Sequence[str], str) -> List[Row]
        """Return the rows, without the fields that this driver does not know. The first field is a GPU's UUID."""
        question = "--query-{}={}".format(subject, ",".join(fields))
        code, printed = self.run(question, "--format=csv,noheader,nounits", *options)
        rejected = _REJECTED.search(printed)
        if rejected and rejected.group(1) in fields[1:]:
            return self.query(subject, [field for field in fields if field != rejected.group(1)], *options)
        # What the driver cannot tell stands in brackets, which may hold commas.
        lines = [re.split(r",(?![^\[]*\])", line) for line in printed.splitlines() if line.startswith("GPU-")]
        rows = [dict(zip(fields, map(str.strip, cells))) for cells in lines if len(cells) == len(fields)]
        if code and not rows:
            raise _Failed(printed.strip().partition("\n")[0])
        return rows

    def rows_of(self, subject, fields, *options):
        # type: (str, Sequence[str], str) -> Optional[List[Row]]
        """Return None if the driver refuses the question."""
        try:
            return self.query(subject, fields, *options)
        except _Hung:
            raise
        except _Failed:
            return None


def gpu_states(root, one_by_one=0):
    # type: (str, int) -> GpuStates
    """Return the GPUs' condition. Beside a lost GPU nvidia-smi lists none: `one_by_one` then asks for that many."""
    smi, found = _Smi(root), []  # type: Tuple[_Smi, List[GpuState]]
    try:
        if not one_by_one:
            found += _states(smi, root, smi.query("gpu", _FIELDS), [])
        for index in range(one_by_one):
            choice = ["--id={}".format(index)]
            found += _states(smi, root, smi.rows_of("gpu", _FIELDS, *choice) or [], choice)
    except _Failed as error:
        return {"gpus": found, "error": str(error)}
    return {"gpus": found, "error": None}


def gauges(root):
    # type: (str) -> List[GpuState]
    """Return only what one question tells, to watch GPUs under load; nothing if nvidia-smi fails."""
    try:
        return [_state(row, position, root) for position, row in enumerate(_Smi(root).query("gpu", _FIELDS))]
    except _Failed:
        return []


def _states(smi, root, rows, choice):
    # type: (_Smi, str, List[Row], List[str]) -> List[GpuState]
    if not rows:
        return []
    remaps = {row["gpu_uuid"]: row for row in smi.rows_of("remapped-rows", _REMAP_FIELDS, *choice) or ()}
    jobs = smi.rows_of("compute-apps", ("gpu_uuid", "pid"), *choice) or []
    links = _by_gpu(smi.run("nvlink", "--status", *choice)[1])
    has_links = any("GB/s" in text for text in links.values())
    counters = _by_gpu(smi.run("nvlink", "--errorcounters", *choice)[1]) if has_links else {}
    states = [_state(dict(row, **remaps.get(row["uuid"], {})), position, root) for position, row in enumerate(rows)]
    for state in states:
        uuid = state["uuid"]
        state["jobs"] = [job["pid"] for job in jobs if job["gpu_uuid"] == uuid and job["pid"] != "0"]
        state["nvlinks"] = _nvlinks(links.get(uuid, ""), counters.get(uuid, ""))
    return states


def _state(row, position, root):
    # type: (Row, int, str) -> GpuState
    # nvidia-smi writes eight digits of the domain, and the kernel four.
    address = re.sub(r"^0000(?=[0-9a-f]{4}:)", "", row["pci.bus_id"].lower())
    masks = [row[field] for field in _THROTTLE if re.fullmatch(r"0x[0-9a-fA-F]+", row.get(field, ""))]
    port = os.path.dirname(os.path.realpath(os.path.join(root, "sys/bus/pci/devices", address)))
    state = {name: _number(row.get(field)) for name, field in _NUMBERS.items()}  # type: Any
    state.update(
        index=position if state["index"] is None else state["index"],
        uuid=row["uuid"],
        name=row["name"],
        address=address,
        display=row.get("display_active") == "Enabled",
        throttle=int(masks[0], 16) if masks else None,
        slot_width=_number(read(port, "max_link_width")),
        retired_pages=_sum(row, _RETIRED),
        remapped_rows=_sum(row, _REMAPPED),
        repair_pending=_is_set(row, "retired_pages.pending") or _is_set(row, "remapped_rows.pending"),
        remap_failed=_is_set(row, "remapped_rows.failure"),
        fabric_state=_words(row, "fabric.state"),
        fabric_status=_words(row, "fabric.status"),
        complaints=sorted(set(_COMPLAINT.findall(" ".join(row.values())))),
        jobs=[],
        nvlinks=None,
    )
    return state  # type: ignore[no-any-return]


def _by_gpu(printed):
    # type: (str) -> Dict[str, str]
    """Return by UUID what `nvidia-smi nvlink` prints under each GPU."""
    parts = re.split(r"(?m)^GPU \d+: .*\(UUID: (\S+)\)$", printed)
    return dict(zip(parts[1::2], parts[2::2]))


def _nvlinks(status, counters):
    # type: (str, str) -> Any
    up, down = re.findall(r"Link (\d+): [\d.]+ GB/s", status), re.findall(r"Link (\d+): <inactive>", status)
    # From R535 it names no link if all are down.
    if not (up or down or "all links are inactive" in status.lower()):
        return None
    counts = re.findall(r"(?i)(\d+) recovery errors|Recovery Errors: (\d+)|recovery failed events: (\d+)", counters)
    return {"up": len(up), "down": list(map(int, down)), "recoveries": sum(int("".join(each)) for each in counts)}


def _number(cell):
    # type: (Optional[str]) -> Optional[int]
    return int(cell) if cell and cell.isdecimal() else None


def _sum(row, fields):
    # type: (Row, Sequence[str]) -> Optional[int]
    numbers = [int(row[field]) for field in fields if row.get(field, "").isdecimal()]
    return sum(numbers) if numbers else None


def _is_set(row, field):
    # type: (Row, str) -> bool
    return row.get(field) in ("Yes", "1")


def _words(row, field):
    # type: (Row, str) -> Optional[str]
    """R535 repeats the end of the field's name before its value."""
    words = re.sub(r"^(state|status)\s+", "", row.get(field, ""))
    return words if words and not words.startswith(("[", "N/A", "Not Supported")) else None
