"""The GPUs and images of catalog/gce, found by what people type."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

import yaml

from ..catalog.load import FOLDER
from ..catalog.lookup import declared_gpu
from ..model.catalog import Catalog
from ..model.errors import Refusal, listed


@dataclass(frozen=True)
class GpuOffer:
    name: str
    gpu: str  # its name in the main catalog
    accelerator: str = ""
    machines: Mapping[str, int] = field(default_factory=dict)
    attached: bool = False
    spot_only: Sequence[str] = ()
    local_ssd: bool = False
    disk_type: str = "pd-balanced"
    ends: date = date.max


@dataclass(frozen=True)
class ImageOffer:
    os: str
    project: str
    family: str
    retired: bool = False
    last: str | None = None
    profile: str | None = None


NO_GPU = GpuOffer("none", "none", machines={"e2-standard-4": 0})


@cache
def _section(name: str) -> dict[str, dict[str, Any]]:
    entries = yaml.safe_load((FOLDER / "gce/offers.yml").read_text(encoding="utf-8"))[name]
    return {
        key: {part: value for part, value in entry.items() if part not in ("source", "unconfirmed")}
        for key, entry in entries.items()
    }


def gpu_offers() -> list[GpuOffer]:
    return [GpuOffer(name, **{"gpu": name, **entry}) for name, entry in _section("gpus").items()]


def live_gpus(today: date) -> list[GpuOffer]:
    """Return the GPUs that are not retired yet."""
    return [offer for offer in gpu_offers() if today < offer.ends]


def image_offers() -> list[ImageOffer]:
    return [ImageOffer(os, **entry) for os, entry in _section("images").items()]


def gpu_offer(typed: str, catalog: Catalog, today: date) -> GpuOffer:
    """Find a GPU by its own name, Google's, or any that the main catalog knows. It may be a retired one."""

    def normalized(name: str) -> str:
        return re.sub(r"[^a-z0-9]", "", name.lower())

    if normalized(typed) in ("none", "cpu"):
        return NO_GPU
    for offer in gpu_offers():
        if normalized(typed) in (normalized(offer.name), normalized(offer.accelerator)):
            return offer
    gpu = declared_gpu(typed, catalog).name
    found = [offer for offer in gpu_offers() if offer.gpu == gpu]
    if not found:
        names = listed(offer.name for offer in live_gpus(today))
        raise Refusal(f"Compute Engine has no {gpu}. Its GPUs are {names}.", ["gce-gpu"])
    return next((offer for offer in found if "80GB" in offer.name and "80g" in normalized(typed)), found[0])


def os_of_image(name: str) -> str | None:
    """Return the id of the OS that an image's name shows, if it shows one."""
    if found := re.search(r"debian-?(\d\d?)(?!\d)", name):
        return f"debian{found[1]}"
    found = re.search(r"ubuntu-?(?:[a-z]+-)*(\d\d)-?(04|10)", name)
    return f"ubuntu{found[1]}.{found[2]}" if found else None
