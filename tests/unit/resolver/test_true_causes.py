"""The real uv against sources on loopback that fail. Only a clash of versions is a refusal."""

import os
import socket

import pytest
from support.web import make_wheel

from ansible_collections.dlstack.gpu.plugins.module_utils.common.causes import FULL_DISK, READ_ONLY, explained
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.doctor import diagnose_failure
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError, Refusal, error_json
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.wheels import WheelResolver


@pytest.fixture
def resolve(site, tmp_path, monkeypatch):
    make_wheel(site.folder / "private", "private", "1.0", {"private.py": f"# {os.urandom(20_000).hex()}"})
    settings = {"PIP_CONFIG_FILE": os.devnull, "XDG_CACHE_HOME": str(tmp_path), "UV_HTTP_RETRIES": "0"}

    def run(*lines, keep=(), **env):
        for name, value in {**settings, "PIP_INDEX_URL": site.url, **env}.items():
            monkeypatch.setenv(name, value)
        recipe = {
            "python": "3.11",
            "pins": {},
            "wheels": list(lines),
            "extras": [],
            "helps": [],
            "build_constraints": [],
        }
        resolver = WheelResolver(recipe, [], "2.36", ControllerTools(Cache(None)), load_catalog(), tmp_path)
        return resolver.resolve(keep)

    return run


@pytest.fixture
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def failure(resolve, *lines, **env):
    with pytest.raises(DlstackError) as raised:
        resolve(*lines, **env)
    assert raised.value.exit_code == 1 and "SPEC" not in str(raised.value)
    return str(raised.value)


def test_a_version_that_is_not_there_is_still_a_refusal(resolve):
    with pytest.raises(Refusal):
        resolve("private==2")


@pytest.mark.parametrize("variable", ["PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"])
def test_a_wrong_password(resolve, site, tmp_path, variable):
    site.login = "me:right"
    (tmp_path / "empty").mkdir()
    indexes = {"PIP_INDEX_URL": (tmp_path / "empty").as_uri(), variable: site.url.replace("//", "//me:wr0ng@")}
    said = failure(resolve, "private", **indexes)
    assert "password" in said and "401" in said and "wr0ng" not in said


def test_a_cut_download(resolve, site):
    site.always_cut_after = 20_000
    assert "cut short" in failure(resolve, "private")


def test_an_unreachable_git_host(resolve, closed_port):
    url = f"git+http://127.0.0.1:{closed_port.getsockname()[1]}/a.git"
    assert "git host cannot be reached" in failure(resolve, f"a @ {url}")


def test_a_slow_index_gets_no_advice_on_certificates(resolve, closed_port):
    closed_port.listen()
    index = f"http://127.0.0.1:{closed_port.getsockname()[1]}"
    said = failure(resolve, "private", PIP_INDEX_URL=index, UV_HTTP_TIMEOUT="1")
    (finding,) = diagnose_failure(said, [])
    assert "too slow" in said and finding["fix"].startswith("export UV_HTTP_TIMEOUT=")


def test_an_untrusted_certificate_still_gets_it():
    (finding,) = diagnose_failure("invalid peer certificate: UnknownIssuer", [])
    assert finding["fix"].startswith("export SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt")


@pytest.mark.parametrize("line", ["lab", "lab==1.0"])
def test_a_kept_version_stays_although_an_extra_index_has_it_for_another_python(resolve, site, tmp_path, line):
    for version in ("1.0", "2.0"):
        make_wheel(site.folder / "lab", "lab", version)
    elsewhere = make_wheel(tmp_path / "extra/lab", "lab", "1.0", tag="cp39-cp39-manylinux_2_17_x86_64")
    (elsewhere.parent / "index.html").write_text(f'<a href="{elsewhere.name}">{elsewhere.name}</a>')
    keep = [{"name": "lab", "version": "1.0", "sha256": []}]
    (row,) = resolve(line, keep=keep, PIP_EXTRA_INDEX_URL=(tmp_path / "extra").as_uri())
    assert row["version"] == "1.0"


def test_a_full_disk_is_named_however_much_the_installer_goes_on_to_print():
    line = "critical libmamba Write failed: No space left on device"
    assert explained("\n".join([line, *["error Download error (23)"] * 50]), "the last lines") == f"{line}\n{FULL_DISK}"


def test_a_read_only_folder_names_the_variables_to_set():
    error = error_json(OSError(30, "Read-only file system", "/home/ada/.cache"))
    assert error == {"exit_code": 1, "message": f"[Errno 30] Read-only file system: '/home/ada/.cache'\n{READ_ONLY}"}
