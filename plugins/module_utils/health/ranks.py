"""Starts a host's ranks of an all-reduce, through torch's own launcher."""

import fcntl
import ipaddress
import os
import socket
import struct

from ..facts.files import read
from .programs import outcomes, started

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional

    from ...plugin_utils.model.health import Meeting, Ran, Ranks

_SIOCGIFADDR = 0x8915


def all_reduce(files, ranks, meeting, limit, variables):
    # type: (Dict[str, str], Ranks, Optional[Meeting], int, Dict[str, str]) -> Ran
    """Without a `meeting` the ranks are all on this host, and nothing listens beyond its loopback."""
    # With underscores, as torch before 2.0 knows no others.
    options = ["--nproc_per_node={}".format(ranks["count"]), "--max_restarts=0", "--monitor_interval=1"]
    if meeting:
        options += ["--nnodes={}".format(meeting["hosts"]), "--node_rank={}".format(meeting["place"])]
        host = "[{}]".format(meeting["address"]) if ":" in meeting["address"] else meeting["address"]
        options += ["--rdzv_backend=static", "--rdzv_endpoint={}:{}".format(host, meeting["port"])]
        options += ["--rdzv_conf=timeout={}".format(limit // 2 + 1)]
        # gloo would go by the host's name, which Debian maps to the loopback. NCCL chooses as it does for any job.
        interface = interface_towards(meeting["address"])
        own = {"GLOO_SOCKET_IFNAME": interface} if interface else {}
    else:
        options += ["--nnodes=1", "--rdzv_backend=c10d", "--rdzv_endpoint=rendezvous", "--rdzv_conf=store_type=file"]
        own = {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo", "TORCH_DISABLE_SHARE_RDZV_TCP_STORE": "1"}
    own.update({"NCCL_DEBUG": "WARN", "OMP_NUM_THREADS": "1"})
    own.update(variables, CUDA_VISIBLE_DEVICES=",".join(ranks["gpus"]))
    arguments = ["nccl" if ranks["gpus"] else "gloo", "env" if meeting else "file", str(limit // 2 + 1)]
    command = ranks["python"] + ["-m", "torch.distributed.run"] + options + ["all_reduce.py"] + arguments
    with started(files, command, [own]) as programs:
        return outcomes(programs, limit)[0]


def place_to_meet():
    # type: () -> List[object]
    """Return the address at which SSH has reached this host, which no alias or NAT hides, and a port that is free."""
    connection = os.environ.get("SSH_CONNECTION", "").split()
    has_address = len(connection) == 4 and connection[2] != "UNKNOWN"
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return [connection[2] if has_address else socket.getfqdn(), free.getsockname()[1]]


def interface_towards(address):
    # type: (str) -> Optional[str]
    """Return the network interface through which this host reaches an address. It sends nothing."""
    try:
        family, kind, _, _, place = socket.getaddrinfo(address, 9, type=socket.SOCK_DGRAM)[0]
        with socket.socket(family, kind) as routed:
            routed.connect(place)
            own = ipaddress.ip_address(routed.getsockname()[0].partition("%")[0])
    except OSError:
        return None
    if own.is_loopback:
        return "lo"
    if own.version == 6:
        rows = [line.split() for line in read("/proc/net/if_inet6").splitlines()]
        return next((row[-1] for row in rows if int(row[0], 16) == int(own)), None)
    return next((name for _, name in socket.if_nameindex() if _ipv4_of(name) == own.packed), None)


def _ipv4_of(interface):
    # type: (str) -> Optional[bytes]
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as any_socket:
            return fcntl.ioctl(any_socket, _SIOCGIFADDR, struct.pack("256s", interface.encode()))[20:24]
    except OSError:
        return None
