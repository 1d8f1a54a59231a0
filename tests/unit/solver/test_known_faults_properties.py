"""Holds random requests against the fatal faults as their reports state them, not against the catalog's entries."""

from hypothesis import given, settings
from hypothesis import strategies as st
from support.solving import plan

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal

CATALOG = load_catalog()
# Most releases and GPUs have no fatal fault, so these are drawn as often as all the rest.
SUSPECT_SPECS = ("torch==1.8.0", "torch==1.8.1", "torch<=1.1.0", "torch>=2.4", "torch", "mxnet<1.7", "chainer")
SUSPECT_SPECS += ("torch==2.6.0 flash-attn",)
SUSPECT_GPUS = ("K80", "P100", "GTX 1080 Ti", "T4", "GTX 1660", "A100")
ALL_SPECS = sorted({f"{name}=={build.version}" for name in CATALOG.frameworks for build in CATALOG.builds[name]})


def fatal_faults(versions, capability):
    cuda, torch = versions.get("cuda"), versions.get("torch")
    failing = {
        "cudnn-on-kepler": capability.startswith("3.") and versions.get("cudnn", "").startswith(("8.9", "9")),
        "torch-1.8-on-pascal": capability.startswith("6.") and cuda == "11.1" and torch in ("1.8.0", "1.8.1"),
        "cuda-9.0-on-turing": (capability, cuda) == ("7.5", "9.0"),
        "torch-1.8.0-on-turing": (capability, cuda, torch) == ("7.5", "10.2", "1.8.0"),
        "flash-attn-2.8-on-torch-2.6": torch == "2.6.0" and versions.get("flash-attn", "").startswith("2.8"),
    }
    return {name for name, fails in failing.items() if fails}


@st.composite
def requests(draw):
    framework = draw(st.sampled_from(SUSPECT_SPECS) | st.sampled_from(ALL_SPECS))
    cuda = draw(st.sampled_from(["", "", "", "cuda==9.0", "cuda==10.2", "cuda==11.1", "cuda==11.8"]))
    gpu = st.sampled_from(SUSPECT_GPUS) | st.sampled_from(sorted(CATALOG.gpus))
    return {
        "specs": f"{framework} {cuda}",
        "gpu": draw(st.lists(gpu, min_size=1, max_size=2)),
        "driver": draw(st.sampled_from([None, None, None, "440", "470"])),
        "source": draw(st.sampled_from([None, None, "pypi", "pytorch"])) if framework.startswith("torch") else None,
        "force": draw(st.booleans()),
    }


def test_the_reports_above_are_all_the_fatal_faults():
    stated = fatal_faults({"cudnn": "9"}, "3.7") | fatal_faults({"cuda": "11.1", "torch": "1.8.1"}, "6.1")
    stated |= fatal_faults({"cuda": "9.0"}, "7.5") | fatal_faults({"cuda": "10.2", "torch": "1.8.0"}, "7.5")
    stated |= fatal_faults({"torch": "2.6.0", "flash-attn": "2.8.3"}, "8.0")
    assert {fault.id for fault in CATALOG.known_faults() if fault.fatal} == stated


@settings(max_examples=150)
@given(requests())
def test_no_plan_holds_a_fatal_fault_unless_it_is_forced(asked):
    try:
        planned = plan(**asked)
    except Refusal as refusal:
        assert not (asked["force"] and refusal.rules == ["known-fault"])
        return
    (stack,) = planned["stacks"]

    def fatal_in(option):
        return {name for gpu in planned["gpus"] for name in fatal_faults(option["versions"], gpu["capability"])}

    assert not any(map(fatal_in, stack["fallbacks"]))
    if fatal := fatal_in(stack):
        assert asked["force"] and planned["forced"] and stack["target"]["forced"]
        assert fatal <= {fault["id"] for fault in stack["known_faults"]}
