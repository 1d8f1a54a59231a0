"""Talks to conda-forge through py-rattler: one JSON request on stdin, one JSON answer on stdout.

It runs as a script of its own, because a process that has solved once hangs the children that it forks.
Every request has `do`, `channel` and `cache`. All but the first of these jobs take `specs`, and return their packages:

    locate    returns the channel's address
    describe  returns instead, for each that the channel has, whether it is a Python package
    solve     prefers the packages in `keep`
    install   installs them at `into`, but for those named in `without`, by way of the folder `scratch`
    extract   unpacks the one named `package` at `into`
"""

from __future__ import annotations

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

import rattler
from rattler.exceptions import SolverError
from rattler.package_streaming import download_and_extract


async def solve(job: dict[str, Any]) -> list[rattler.RepoDataRecord]:
    """Solve for a host with the job's `platform` and `glibc`, or for this machine if the job has no glibc."""
    virtual: list[Any]
    platforms: list[Any] | None = None
    if job.get("glibc"):
        platforms = [job["platform"], "noarch"]
        offered = {"__glibc": job["glibc"], "__linux": "4.18", "__unix": "0"}
        virtual = [
            rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0"))
            for name, version in offered.items()
        ]
    else:
        virtual = list(rattler.VirtualPackage.detect())
    gateway = rattler.Gateway(cache_dir=Path(job["cache"], "repodata"))
    sources = [rattler.Channel(job["channel"])]
    kept = []
    if job.get("keep"):
        names = [row["name"] for row in job["keep"]]
        hashes = {row["sha256"] for row in job["keep"]}
        known = await gateway.query(sources, platforms or [], names, recursive=False)
        kept = [record for records in known for record in records if record.sha256 and record.sha256.hex() in hashes]
    return await rattler.solve(
        sources, job["specs"], gateway, platforms, locked_packages=kept, virtual_packages=virtual
    )


async def answer(job: dict[str, Any]) -> Any:
    if job["do"] == "locate":
        return rattler.Channel(job["channel"]).base_url.rstrip("/")
    if job["do"] == "describe":
        gateway = rattler.Gateway(cache_dir=Path(job["cache"], "repodata"))
        platforms: list[Any] = [job["platform"], "noarch"]
        found = await gateway.query([rattler.Channel(job["channel"])], platforms, job["specs"], recursive=False)
        oldest_first = sorted((record for records in found for record in records), key=lambda record: record.version)
        return {record.name.normalized: "python" in map(_name, record.depends) for record in oldest_first}
    records = await solve(job)
    if job["do"] == "install":
        wanted = [record for record in records if record.name.normalized not in job.get("without", ())]
        # Left to itself on a Mac, it would sign a host's programs as if they were the Mac's.
        platform = rattler.Subdir(job["platform"]) if job.get("glibc") else None
        await rattler.install(wanted, job["into"], Path(job["scratch"]), platform=platform, show_progress=False)
    elif job["do"] == "extract":
        (record,) = (record for record in records if record.name.normalized == job["package"])
        await download_and_extract(rattler.Client(), record.url, job["into"], record.sha256)
    requested = {_name(spec) for spec in job["specs"]}
    return [
        {
            "name": record.name.normalized,
            "version": str(record.version),
            "file": f"{record.subdir}/{record.file_name}",
            "sha256": record.sha256.hex() if record.sha256 else None,
            "depends": record.depends,
            "depends_on": [_name(spec) for spec in record.depends],
            "requested": record.name.normalized in requested,
        }
        for record in records
    ]


def _name(spec: str) -> str:
    return rattler.MatchSpec(spec).name.normalized


if __name__ == "__main__":
    try:
        reply = {"answer": asyncio.run(answer(json.load(sys.stdin)))}
    except SolverError as error:
        reply = {"unsolvable": str(error)}
    except Exception as error:
        reply = {"failed": str(error)}
    print(json.dumps(reply), flush=True)
    # py-rattler's threads can crash the interpreter as it shuts down.
    os._exit(0)
