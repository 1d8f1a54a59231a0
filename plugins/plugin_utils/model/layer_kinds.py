"""The registry of system layers. A new layer is an entry here, a planner in layers/ and a role."""

from __future__ import annotations

from typing import NamedTuple


class LayerKind(NamedTuple):
    name: str  # as --system takes it
    title: str
    role: str
    planner: str  # the module of layers/ whose function `layers` plans it
    sources: tuple[str, ...] = ()  # what --system-source takes for it, besides auto
    version_variables: tuple[str, ...] = ()  # its role's variables for the version, the preferred one first
    rests_on: tuple[str, ...] = ()  # the layers that it may need
    in_toolkit: bool = False  # its version is solved with the toolkit's, and several versions may be installed
    check_files: tuple[str, ...] = ()  # under roles/


_LIBRARY_SOURCES = ("nvidia", "tarball", "local-deb", "files")
# In the order in which they are applied. Swap comes first, because builds need memory.
_KINDS = (
    LayerKind("swap", "swap", role="swap", planner="swap", version_variables=("swap_size",)),
    LayerKind(
        "driver",
        "the driver",
        role="nvidia_driver",
        planner="driver",
        sources=("nvidia", "distribution", "runfile", "files"),
        version_variables=("nvidia_driver_version", "nvidia_driver_branch"),
        check_files=("nvidia_driver/files/check_driver.py",),
    ),
    LayerKind(
        "cuda",
        "CUDA",
        role="cuda_toolkit",
        planner="toolkit",
        sources=("nvidia", "distribution", "runfile", "local-deb", "files"),
        version_variables=("cuda_toolkit_version",),
        in_toolkit=True,
        check_files=("stack/files/vector_add.cu", "cuda_toolkit/files/check_toolkit.py"),
    ),
    LayerKind(
        "cudnn",
        "cuDNN",
        role="cudnn",
        planner="toolkit",
        sources=_LIBRARY_SOURCES,
        version_variables=("cudnn_version",),
        rests_on=("cuda",),
        in_toolkit=True,
        check_files=("cudnn/files/cudnn_convolution.cu", "cudnn/files/check_system_cudnn.py"),
    ),
    LayerKind(
        "tensorrt",
        "TensorRT",
        role="tensorrt",
        planner="toolkit",
        sources=_LIBRARY_SOURCES,
        version_variables=("tensorrt_version",),
        rests_on=("cuda", "cudnn"),
        in_toolkit=True,
        check_files=("tensorrt/files/tensorrt_engine.cu", "tensorrt/files/check_system_tensorrt.py"),
    ),
    LayerKind(
        "container-toolkit",
        "the container toolkit",
        role="container_toolkit",
        planner="container_toolkit",
        version_variables=("container_toolkit_version",),
    ),
)
LAYER_KINDS = {kind.name: kind for kind in _KINDS}
TOOLKIT_LAYERS = tuple(kind.name for kind in _KINDS if kind.in_toolkit)
# --system-upgrade stands first among a plan's layers. It has no version, ledger or check.
UPGRADE, UPGRADE_ROLE = "upgrade", "system_upgrade"
