import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import redacted, tool_environment
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.network import read_network

MIRROR = "https://mirror.example.org"


def settings(home, files=None, **env):
    for name, content in (files or {}).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content)
    return read_network({"HOME": str(home), **env})


@pytest.mark.parametrize(
    "given",
    [
        {"PIP_INDEX_URL": MIRROR},
        {"UV_DEFAULT_INDEX": MIRROR},
        {"files": {".config/pip/pip.conf": f"[global]\nindex-url = {MIRROR}"}},
        {"files": {".pip/pip.conf": f"[install]\nindex_url = {MIRROR}"}},
    ],
)
def test_the_package_index_in_its_usual_forms(tmp_path, given):
    assert settings(tmp_path, **given).env()["UV_DEFAULT_INDEX"] == MIRROR


@pytest.mark.parametrize(
    "given",
    [
        {"CONDA_CHANNEL_ALIAS": MIRROR},
        {"files": {".condarc": f"channel_alias: {MIRROR}/"}},
        {"files": {".condarc": f"custom_channels: {{conda-forge: {MIRROR}}}"}},
        {"files": {".mambarc": f"channels: [defaults, '{MIRROR}/conda-forge/']"}},
    ],
)
def test_the_conda_mirror_in_its_usual_forms(tmp_path, given):
    assert settings(tmp_path, **given).channel == f"{MIRROR}/conda-forge"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_pips_configuration_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "pip.ini").write_text("[global]\nindex-url = /srv/café\n", encoding, newline="\r\n")
    assert settings(tmp_path, PIP_CONFIG_FILE=str(tmp_path / "pip.ini")).index == "file:///srv/caf%C3%A9"


def test_a_ca_bundle_for_requests_serves_every_tool(tmp_path):
    found = settings(tmp_path, {"ca.pem": "x"}, REQUESTS_CA_BUNDLE=str(tmp_path / "ca.pem"))
    assert str(tmp_path / "ca.pem") in found.ca_bundles


def test_the_controllers_proxy_stays_on_the_controller(tmp_path):
    found = settings(tmp_path, HTTPS_PROXY="http://proxy.example.org")
    assert ("https_proxy" in found.env(local=True), "https_proxy" in found.env(local=False)) == (True, False)


def test_settings_that_would_redirect_an_install_are_dropped(monkeypatch):
    foreign = ("PIP_TARGET", "PIP_USER", "UV_PYTHON", "PYTHONPATH", "CONDA_PREFIX", "LD_LIBRARY_PATH")
    for name in foreign:
        monkeypatch.setenv(name, "1")
    assert not set(foreign) & set(tool_environment({"env": {}}, None))


@pytest.mark.parametrize("url", ["https://me:s3cretword@x.example/a", "https://x.example/t/s3cretword/conda-forge/"])
def test_secrets_are_taken_out_of_output(url):
    assert "s3cretword" not in redacted(f"cannot fetch {url}: refused")
