"""The encodings in which files and logs reach dlstack."""

import io

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log import diagnose_blocks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log_text import BLOCK, cleaned, decoded
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.userfiles.text import read_text
from ansible_collections.dlstack.gpu.plugins.plugin_utils.userfiles.yaml_files import read_yaml

BOM = "\ufeff"
UNICODE = [("", "utf-8"), (BOM, "utf-8"), (BOM, "utf-16-le"), (BOM, "utf-16-be")]
FOR_FILES = [*UNICODE, ("", "cp1252")]
FOR_LOGS = [*FOR_FILES, (BOM, "utf-32-le"), (BOM, "utf-32-be"), ("", "utf-16-le"), ("", "utf-16-be")]
# Detectors that weigh letter frequencies take several of these for Chinese, or UTF-8 for Windows-1252.
TEXTS = ["", "a", "é", "six", "José", "ÉÀÇ", "«é»", "# ©2020", "./café.whl", "GIF89a", "# coding: koi8-r\n# é"]
FAULT = "RuntimeError: CUDA error: no kernel image is available for execution on the device"
QUOTED = "ImportError: /usr/lib/libstdc++.so.6: version \u2018GLIBCXX_3.4.29\u2019 not found"


@pytest.fixture
def saved(tmp_path):
    def save(raw):
        (tmp_path / "file").write_bytes(raw)
        return tmp_path / "file"

    return save


def log_text(raw):
    return "".join(cleaned(decoded(io.BytesIO(raw)))).strip()


def causes(raw):
    return [finding.cause for finding in diagnose_blocks(decoded(io.BytesIO(raw)))]


@pytest.mark.parametrize(("mark", "encoding"), FOR_FILES, ids=ascii)
def test_a_file_however_short(saved, mark, encoding):
    assert [read_text(saved((mark + text).encode(encoding))) for text in TEXTS] == TEXTS


@pytest.mark.parametrize(("mark", "encoding"), FOR_FILES, ids=ascii)
def test_any_one_character_of_windows_1252(saved, mark, encoding):
    texts = [f"# {one}\nsix" for one in bytes(range(128, 256)).decode("cp1252", "ignore") if one != "\u00a0"]
    assert [read_text(saved((mark + text).encode(encoding))) for text in texts] == texts


@pytest.mark.parametrize(("mark", "encoding"), FOR_FILES, ids=ascii)
def test_one_accent_at_the_end_of_a_long_file(saved, mark, encoding):
    text = "numpy==1.19\n" * 40_000 + "./café.whl"
    assert read_text(saved((mark + text).encode(encoding))).endswith("\n./café.whl")


@pytest.mark.parametrize(("mark", "encoding"), UNICODE, ids=ascii)
def test_other_scripts(saved, mark, encoding):
    texts = ["# 中文注释\ntorch", "# привет", "━━━ 100% █████▏", "\U0001f600"]
    assert [read_text(saved((mark + text).encode(encoding))) for text in texts] == texts


@pytest.mark.parametrize("comment", ["依存、ライブラリ…".encode("shift_jis"), "依赖".encode("gbk"), b"\x81\x85 x"])
def test_a_comment_in_an_unknown_encoding_does_no_harm(saved, comment):
    assert read_yaml(saved(b"# " + comment + b"\nname: caf\xe9")) == {"name": "café"}


@pytest.mark.parametrize("raw", [b"\x7fELF\x02\x01\x01\0\0", b"PK\x03\x04\x14\0\xff\x81", "torch".encode("utf-16-le")])
def test_what_is_not_text_is_refused(saved, raw):
    with pytest.raises(BadInput, match="is not text"):
        read_text(saved(raw))


@pytest.mark.parametrize(("mark", "encoding"), FOR_LOGS, ids=ascii)
@pytest.mark.parametrize("text", ["Killed: José", "\x1b[31m/home/rené/x\x1b[0m", "/home/rené/x\n" * 40_000], ids=len)
def test_a_log_keeps_its_accents(mark, encoding, text):
    plain = text.replace("\x1b[31m", "").replace("\x1b[0m", "")
    assert log_text(f"{mark}{text}\n".encode(encoding)).splitlines() == plain.splitlines()


@pytest.mark.parametrize(("mark", "encoding"), [*UNICODE, (BOM, "utf-32-le")], ids=ascii)
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(mark, encoding, shift):
    text = "x" * shift + "é\U0001f600█" * (BLOCK // 8) + "\nend"
    assert log_text((mark + text).encode(encoding)).replace("\n", "") == text.replace("\n", "")


@pytest.mark.parametrize("line", [FAULT, QUOTED], ids=["plain", "quoted"])
@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda text: "━━\n".encode()[1:] + text.encode(), id="start cut"),
        pytest.param(lambda text: text.encode() + "\n━━".encode()[:-1], id="end cut"),
        pytest.param(lambda text: b"\xff\x81\n" + text.encode(), id="stray bytes"),
        pytest.param(lambda text: text.encode() + b"\0" * 5000, id="zeros after a crash"),
        pytest.param(lambda text: b"\b" * 900 + b"\n" + text.encode(), id="backspaces"),
        pytest.param(lambda text: f"{text}\n".encode("utf-16")[:-1], id="UTF-16 cut"),
        pytest.param(lambda text: text.encode("utf-16-le"), id="UTF-16 LE with no mark"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 BE with no mark"),
    ],
)
def test_a_damaged_log_gets_the_same_diagnosis(damage, line):
    assert causes(damage(line)) == causes(line.encode()) != []


def test_a_log_is_read_a_block_at_a_time():
    file = io.BytesIO("█".encode() * 4 * BLOCK)
    next(decoded(file))
    assert file.tell() <= 2 * BLOCK
