import pytest
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request_file import read_request_file
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.requirement_lines import read_requirements
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.specs import parse_stack_spec
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

REQUEST = "# café\nstacks:\n  paper:\n    specs: {torch: 2.4.1, python: 3.10}\n    with: [dominate]\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("PyTorch==1.7.1", "torch==1.7.1"),
        ("torch=1.7.1", "torch==1.7.1"),
        ("torch >= 2.4", "torch>=2.4"),
        ("cu118", "cuda==11.8"),
        ("CUDA 11.8", "cuda==11.8"),
        ("cuda-toolkit==12.4", "cuda==12.4"),
        ("python3.10", "python==3.10"),
    ],
)
def test_usual_spellings(typed, meant):
    assert " ".join(map(str, parse_stack_spec(typed, load_catalog()))) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("tocrh", "Did you mean torch"),
        ("pandas", "--with"),
        ("driver", "--system driver"),
        ("mxnet-cu100mkl", "mxnet cuda==10.0"),
        ("torch==", "not a SPEC"),
        ("torch; rm -rf ~", "not a SPEC"),
        ("torch @ https://me:secret@example.org/torch.whl", "password"),
    ],
)
def test_bad_specs(typed, message):
    with pytest.raises(BadInput, match=message):
        parse_stack_spec(typed, load_catalog())


@pytest.mark.parametrize(
    ("spec", "version", "allowed"),
    [
        ("cuda==12", "12.4", True),
        ("cudnn==8.*", "8.9.7", True),
        ("python==3.1", "3.10", False),
        ("cuda==12.4.1", "12.4", True),
        ("cuda<12", "12.0", False),
        ("cuda<=12", "12.9", True),
        ("torch==1.7", "1.7.1", False),
    ],
)
def test_a_short_version_means_its_series_except_for_frameworks(spec, version, allowed):
    assert parse_stack_spec(spec, load_catalog())[0].allows(version) is allowed


@pytest.mark.parametrize(
    ("specs", "name"), [("", "torch"), ("pytorch==1.7.1", "torch-1.7.1"), ("torch nvcc", "torch-nvcc")]
)
def test_default_names(specs, name):
    assert request(specs).stacks[0].name == name


@pytest.mark.parametrize("name", ["../x", "-rf", "a b", "$(id)", "{{ 1 }}", ".", "x" * 65, "a/b"])
def test_names_that_could_be_more_than_text_are_refused(name):
    with pytest.raises(BadInput, match="cannot name a stack"):
        request(name=name)


@pytest.mark.parametrize("other", ["--index-url=http://example.org", "-e .", "six\n--pre", "$(id)", "{{ 1 }}"])
def test_a_package_cannot_be_an_option(other):
    with pytest.raises(BadInput):
        request(with_=[other])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_request_files_as_editors_save_them(tmp_path, encoding, newline):
    (tmp_path / "dlstack.yml").write_text(REQUEST, encoding, newline=newline)
    (stack,) = parse_request(read_request_file(tmp_path / "dlstack.yml")).stacks
    assert (stack.name, [*map(str, stack.specs)], stack.extras) == (
        "paper",
        ["torch==2.4.1", "python==3.10"],
        ("dominate",),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("stack: {}", "Did you mean stacks"),
        ("stacks: {a: {spec: [torch]}}", "Did you mean specs"),
        ("stacks: {a: {}, a: {}}", "given twice"),
        ("stacks: [", "not valid YAML"),
        ("stacks:\n\ta: {}", "line 2.*tab"),
        ("", "asks for nothing"),
        ("format: 2", "format 1"),
        ("#" * 2**21, "1 MiB"),
    ],
    ids=range(8),
)
def test_a_bad_request_file_names_its_fault(tmp_path, content, message):
    (tmp_path / "dlstack.yml").write_text(content)
    with pytest.raises(BadInput, match=message):
        parse_request(read_request_file(tmp_path / "dlstack.yml"))


def test_a_version_that_ansible_read_as_a_float_is_refused():
    with pytest.raises(BadInput, match="in quotes"):
        parse_request({"dlstack_specs": {"python": 3.10}})


def test_requirements_files_with_includes_comments_and_continuations(tmp_path):
    (tmp_path / "base.txt").write_text("six  # old\n")
    (tmp_path / "caps.txt").write_text("numpy<2\n")
    (tmp_path / "all.txt").write_text("-r base.txt\n-c caps.txt\n\ntqdm \\\n  >=4\n")
    assert list(read_requirements(tmp_path / "all.txt")) == ["six", "--constraint numpy<2", "tqdm>=4"]


@pytest.mark.parametrize(("content", "message"), [("six\nnumpy=1.2", "line 2.*Write =="), ("-r all.txt", "itself")])
def test_a_bad_requirements_file_names_its_line(tmp_path, content, message):
    (tmp_path / "all.txt").write_text(content)
    with pytest.raises(BadInput, match=message):
        list(read_requirements(tmp_path / "all.txt"))
