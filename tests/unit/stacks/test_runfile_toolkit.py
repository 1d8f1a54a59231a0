"""Against a stand-in for NVIDIA's runfile, which takes only the flags that the real one of its age takes."""

import os

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import Shell, StepFailed
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks import install_toolkit as module
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.install_toolkit import install_toolkit

INSTALLER = """
for flag; do case $flag in
    PATH_FLAG=*) into=${flag#*=} ;;
    --silent|--toolkit|--override|--tmpdir=*) ;;
    *) echo "Unknown option: $flag"; exit 1 ;;
esac; done
mkdir -p "$into/bin" && id -u > "$into/bin/nvcc"
"""
PATCH = 'test "$1 $2" = "--silent --accept-eula" && echo NUMBER >> "${3#--installdir=}/patches"'
LATER_PATCH = INSTALLER + 'echo NUMBER >> "$into/patches"'


def install(folder, series, *scripts):
    files = [folder / f"{number}.run" for number in range(len(scripts))]
    for number, (file, script) in enumerate(zip(files, scripts, strict=True)):
        file.write_text(script.replace("NUMBER", str(number)))
    install_toolkit(files, series, folder / "cuda", Shell(os.environ))
    return folder / "cuda"


@pytest.mark.parametrize(
    ("series", "flag", "patch"), [("9.2", "--toolkitpath", PATCH), ("10.2", "--installpath", LATER_PATCH)]
)
def test_the_installer_never_runs_as_root_and_patches_go_in_order(tmp_path, series, flag, patch):
    toolkit = install(tmp_path, series, *(script.replace("PATH_FLAG", flag) for script in (INSTALLER, patch, patch)))
    assert (toolkit / "bin/nvcc").read_text() != "0\n"
    assert (toolkit / "bin/nvcc").stat().st_uid == os.geteuid()
    assert (toolkit / "patches").read_text() == "1\n2\n"


def test_an_installer_that_exits_0_having_done_nothing_fails(tmp_path):
    with pytest.raises(StepFailed, match="left no nvcc"):
        install(tmp_path, "9.2", "true")


def test_another_users_log_is_moved_out_of_the_installers_way(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "INSTALLER_LOG", tmp_path / "cuda-installer.log")
    module.INSTALLER_LOG.write_text("earlier")
    module._clear_log(os.geteuid() + 1)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("cuda-installer.old.log", "earlier")]
