"""What root does to a shared stack's files, on a small generation in a folder of the test's own."""

import pytest
from support.generations import install_wheel, write

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.overlays import provided_by
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.manifest import site_packages
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.settings import write_what_overlays_keep
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.sharing import (
    generation_modes,
    home_modes,
    module_settings,
    set_modes,
)


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("change", [lambda mode: mode & 0o750, lambda mode: mode & 0o700, lambda mode: mode | 0o022])
def test_all_may_read_and_run_and_none_may_write_whatever_the_umask_was(store, change):
    paths = [path for path in (store.current, *store.current.rglob("*")) if not path.is_symlink()]
    before = {path: mode(path) for path in paths}
    for path in paths:
        path.chmod(change(mode(path)))
    set_modes(generation_modes(store.current))
    assert {path: mode(path) for path in paths} == before
    assert generation_modes(store.current) == {}


def test_a_file_that_the_administrator_added_is_not_opened_and_no_link_is_followed(store, tmp_path):
    token, notes, outside = (
        write(path, "") for path in (store.current / "token", store.current / "notes", tmp_path / "x")
    )
    token.chmod(0o600), notes.chmod(0o666), outside.chmod(0o600)
    (store.current / "bin/link").symlink_to(outside)
    assert generation_modes(store.current) == {notes: 0o644}


def test_the_way_to_a_stack_is_opened_and_the_caches_are_closed(store):
    way = [store.home, store.folder.parent, store.folder, store.home / "tools"]
    lock = store.folder / f".{store.current.name}.lock"
    for path in way:
        path.chmod(0o750)
    lock.chmod(0o640)
    closed = {store.home / "cache": 0o700, store.home / ".lock": 0o600}
    assert home_modes(store.folder) == {**dict.fromkeys(way, 0o755), lock: 0o644, **closed}


def test_a_module_follows_current_and_leaves_the_generation_to_python():
    old, new = "/opt/dlstack/stacks/a/g-00000000", "/opt/dlstack/stacks/a/current"
    environment = {"DLSTACK_PREFIX": old, "CUDA_HOME": f"{old}/dlstack/cuda", "LD_LIBRARY_PATH": f"{old}/dlstack/lib"}
    assert module_settings({**environment, "PATH": f"{old}/bin:/usr/bin:/bin:{old}/gcc", "PWD": "/"}) == {
        "set": {"CUDA_HOME": f"{new}/dlstack/cuda"},
        "prepend": {"PATH": f"{new}/bin", "LD_LIBRARY_PATH": f"{new}/dlstack/lib"},
        "append": {"PATH": f"{new}/gcc"},
    }


def test_overlays_are_held_to_the_framework_what_it_pins_its_cuda_libraries_and_its_numpy(store):
    for name in ("torch", "triton", "nvidia_cudnn_cu12", "nvidia_ml_py", "jinja2", "pytest"):
        install_wheel(store.current, name, "1.0")
    needs = ['triton (==1.0) ; platform_system == "Linux"', 'jinja2; os_name == "posix"', "pytest==1; extra == 'dev'"]
    write(
        site_packages(store.current) / "torch-1.0.dist-info/METADATA", "".join(f"Requires-Dist: {n}\n" for n in needs)
    )
    recipe = {"python": "3.10", "cuda": "12.1", "pins": {"torch": {}}, "wheels": ["pip", "numpy<2"]}
    write_what_overlays_keep(store.current, recipe)
    held = ["torch==1.0", "triton==1.0", "nvidia-cudnn-cu12==1.0"]
    assert (store.current / "dlstack/held.txt").read_text().splitlines() == [
        "# Python 3.10",
        *held,
        "# CUDA 12.1",
        "numpy<2",
    ]


def test_a_gpu_plugin_that_comes_with_an_extra_is_held_too(store):
    needs = {
        "jax": ['jax-plugin[with-cuda]<=1.0,>=1.0; extra == "cuda13"', "scipy>=1"],
        "jax_plugin": ["jax-pjrt==1.0"],
    }
    for name in ("jax", "jax_plugin", "jax_pjrt", "scipy"):
        install_wheel(store.current, name, "1.0")
        metadata = "".join(f"Requires-Dist: {line}\n" for line in needs.get(name, ()))
        write(site_packages(store.current) / f"{name}-1.0.dist-info/METADATA", metadata)
    write_what_overlays_keep(store.current, {"python": "3.10", "pins": {"jax": {"extras": ["cuda13"]}}, "wheels": []})
    assert provided_by(str(store.current)) == ["jax", "jax-plugin", "jax-pjrt"]
