"""The parts of `dlstack jupyter` that need no server."""

import socket

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.jupyter.lab import read_address
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from dlstack.jupyter import browser, tunnel


def test_a_port_in_use_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(tunnel, "FIRST_PORT", port)
        assert tunnel.free_port(None) > port
        with pytest.raises(BadInput, match=f"Port {port} is not free"):
            tunnel.free_port(port)


def test_the_address_is_found_among_a_login_scripts_words():
    assert read_address('Welcome {"port": 1}\ndlstack-jupyter {"port": 2}\r\nBye') == {"port": 2}
    assert read_address("\ndlstack-jupyter null\n") is None


@pytest.mark.parametrize("has_snaps", [False, True])
def test_the_browser_gets_the_token_through_a_private_file(tmp_path, monkeypatch, has_snaps):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME")
    if has_snaps:
        (tmp_path / "snap").mkdir()
    opened = []
    monkeypatch.setattr(browser.webbrowser, "open", opened.append)
    page = browser.forwarding_page(8888)
    browser.open_privately("http://127.0.0.1:8888/lab?token=secret", page)
    assert opened == [page.as_uri()] and "token=secret" in page.read_text() and page.stat().st_mode & 0o077 == 0
    assert page.relative_to(tmp_path).parts[0].startswith(".") != has_snaps
