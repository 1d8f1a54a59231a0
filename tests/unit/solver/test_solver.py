import pytest
from support.solving import facts, plan, refusal, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, explain
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import numbers

T4, K80, L4, GTX_1080_TI, RTX_5090 = "1eb8", "102d", "27b8", "1b06", "2b85"


@pytest.mark.parametrize(
    ("specs", "host", "expected"),
    [
        ("torch==1.7.1", {"gpu": "T4"}, {"cuda": "10.2", "python": "3.8", "torchvision": "0.8.2"}),
        ("torch==1.7.1", {"gpu": "A100"}, {"cuda": "11.0"}),
        ("torch==1.7.1+cu101", {"gpu": "T4"}, {"cuda": "10.1"}),
        ("torch==1.7.1", {"gpu": "T4", "driver": "418.67"}, {"cuda": "10.1"}),
        ("torch==2.4.1", {"gpu": "T4", "driver": "470"}, {"cuda": "11.8"}),
        ("torch==2.7.1", {"gpu": "RTX 5090"}, {"cuda": "12.8"}),
        ("torch==1.0.0 python==3.5", {"gpu": "V100"}, {"python": "3.5", "cuda": "9.0"}),
        ("torch cuda==9.2 nvcc", {"gpu": "K80"}, {"cuda": "9.2", "gcc": "7"}),
        ("torch==0.4.0 cuda==9.1 python==3.5", {"gpu": "K80", "os": "debian9"}, {"cuda": "9.1"}),
        ("mxnet cuda==10.0", {"gpu": "T4", "os": "colab"}, {"mxnet": "1.5.1", "cuda": "10.0", "python": "3.7"}),
        ("mxnet", {"gpu": "L4", "os": "colab"}, {"mxnet": "1.9.1", "numpy": "1.23"}),
        ("chainer", {"gpu": "T4", "os": "colab"}, {"chainer": "7.8.1", "cupy": "7.8.0"}),
        ("torch==2.4.1 python==3.10", {}, {"python": "3.10"}),
    ],
)
def test_known_good_choices(specs, host, expected):
    found = versions(specs, **host)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("specs", "host", "rule"),
    [
        ("torch==0.4.1", {"gpu": "L4"}, "gpu-code"),
        ("torch==2.8.0", {"gpu": "K80"}, "gpu-code"),
        ("torch==2.6.0", {"gpu": "RTX 5090"}, "gpu-code"),
        ("mxnet", {"gpu": "H100"}, "gpu-code"),
        ("torch cuda==10.2", {"gpu": "A100"}, "old-cuda-on-ampere"),
        ("cuda==13.0 nvcc", {"gpu": "V100"}, "toolkit-knows-gpu"),
        ("torch cuda==13.0", {"gpu": "T4", "driver": "550"}, "driver-runs-cuda"),
        ("torch==2.8.0", {"gpu": "T4", "os": "ubuntu18.04"}, "glibc"),
        ("torch==1.7.1 python==3.12", {"gpu": "T4"}, "python"),
        ("mxnet numpy>=2", {}, "numpy"),
        ("torch cuda==10.2 gcc==12", {"gpu": "T4"}, "host-compiler"),
        ("torch==99.0", {}, "release-known"),
        ("cuda==99.0", {}, "release-known"),
        ("torch==1.7.1 cuda==12.4", {"gpu": "T4"}, "no-such-build"),
        ("torch", {"gpu": "L4", "driver": "470"}, "driver-too-old"),
        ("torch", {"gpu": "K80", "driver": "535"}, "driver-too-new"),
        ("torch", {"gpu": ["K80", "L4"]}, "one-driver"),
        ("torch", {"gpu": ["V100", "RTX 5090"]}, "module-kind"),
    ],
)
def test_each_rule_refuses(specs, host, rule):
    refused = refusal(specs, **host)
    assert rule in refused.rules
    assert refused.suggestions


def test_a_refusal_names_the_clash_the_oldest_torch_and_the_gpus():
    text = explain(refusal("torch==0.4.1", gpu="L4").as_json())
    assert "has no code for the L4" in text
    assert "torch 1.7.0 is the oldest later one that fits the L4" in text
    assert "GPUs that would run torch==0.4.1: K80" in text


def test_force_overrides_a_rule_and_says_which():
    forced = plan("torch==1.7.1 cuda==10.2", gpu="A100", force=True)
    assert {row["rule"] for row in forced["forced"]} == {"gpu-code", "old-cuda-on-ampere"}


def test_force_cannot_make_a_wheel_exist():
    assert refusal("torch==1.7.1 python==3.12", force=True).rules == ["python"]


@pytest.mark.parametrize(
    ("gpu", "branch", "module"), [("K80", 470, "proprietary"), ("V100", 580, "proprietary"), ("RTX 5090", 580, "open")]
)
def test_the_driver_for_a_bare_host(gpu, branch, module):
    driver = plan(gpu=gpu, os="debian12")["driver"]
    assert (driver["action"], driver["branch"], driver["module"]) == ("install", branch, module)


def test_a_working_driver_is_kept_and_the_stack_fitted_to_it():
    planned = plan(facts=facts(T4, driver="470.256.02"))
    assert (planned["driver"]["action"], planned["driver"]["branch"]) == ("keep", 470)
    assert planned["stacks"][0]["versions"]["cuda"] == "11.8"


def test_minor_version_compatibility_is_used_and_explained():
    (stack,) = plan("torch==2.4.1", gpu="T4", driver="525.105.17")["stacks"]
    assert stack["versions"]["cuda"] == "12.1"
    assert any("minor-version compatibility" in note for note in stack["notes"])


def test_a_real_gpu_without_a_driver_names_the_system_layer():
    assert "--system driver" in str(refusal(facts=facts(T4)))


def test_mixed_gpus_get_a_build_for_both():
    alone, mixed = (versions(facts=facts(*ids, driver="580.82.07")) for ids in ([L4], [L4, GTX_1080_TI]))
    assert numbers(mixed["cuda"]) < (13,) <= numbers(alone["cuda"])


def test_no_gpu_gives_a_cpu_stack():
    assert "cuda" not in versions(facts=facts())
    assert "cuda" not in versions(facts=facts(T4), gpu="none")


def test_an_unknown_id_is_a_stated_guess_or_not_known():
    assert "Best guess" in plan(gpu="10de:2bfe")["notes"][0]
    assert refusal(facts=facts("7777")).rules == ["gpu-known"]


def test_a_gpu_newer_than_the_catalog_is_never_given_a_build_without_code_for_it():
    host = facts("7777", driver="700.10", names=[("NVIDIA X9", "15.0")])
    assert "gpu-code" in refusal(facts=host).rules


def test_other_platforms_are_refused():
    assert refusal(facts=facts(platform="Linux aarch64")).rules == ["platform"]


def test_a_second_run_keeps_what_still_fits_until_upgrade():
    (old,) = plan("torch==2.4.1", facts(T4, driver="580.82.07"))["stacks"]
    host = facts(T4, driver="580.82.07", stacks={"torch": {**old, "format": 1, "lock": {}}})
    assert versions("torch", host)["torch"] == "2.4.1"
    assert numbers(versions("torch", host, upgrade=True)["torch"]) > (2, 4, 1)


def test_a_stack_of_a_later_release_is_not_overwritten():
    assert "later release" in str(refusal("torch", facts(stacks={"torch": {"format": 99}})))


def test_frameworks_share_a_stack_only_where_none_loses_its_version():
    assert len(plan("mxnet chainer")["stacks"]) == 1
    assert [stack["name"] for stack in plan("torch mxnet chainer", gpu="T4")["stacks"]] == ["torch", "mxnet", "chainer"]


@pytest.mark.parametrize(
    ("specs", "other"),
    [
        ("torch==1.7.1", "torch>=2"),
        ("torch==1.7.1", "torchvision==0.9.0"),
        ("torch==1.7.1", "Torch @ https://example.org/torch-2.0.0-py3-none-any.whl"),
        ("mxnet", "mxnet"),
        ("chainer", "cupy>=12"),
        ("chainer", "cupy-cuda92==9.6.0"),
    ],
)
def test_other_packages_cannot_replace_the_framework(specs, other):
    assert refusal(specs, gpu="T4", with_=[other]).rules == ["framework-stays"]


def test_a_wheel_by_url_is_a_stated_guess():
    url = "https://example.org/cu130/torch-3.1.0.dev1%2Bcu130-cp313-cp313-manylinux_2_28_x86_64.whl"
    (stack,) = plan(f"torch@{url}", gpu="L4")["stacks"]
    assert (stack["versions"]["python"], stack["versions"]["cuda"]) == ("3.13", "13.0")
    assert "Best guess" in stack["notes"][0]


def test_nvcc_comes_from_conda_forge_from_12_and_from_the_runfile_below():
    new, old = (plan(specs, gpu="V100")["stacks"][0]["recipe"] for specs in ("torch nvcc", "torch cuda==9.2 nvcc"))
    assert ("cuda-nvcc" in new["conda"], new["runfiles"], new["archs"]) == (True, [], ["7.0"])
    assert ("cuda-nvcc" in old["conda"], len(old["runfiles"])) == (False, 2)


class TestColab:
    NOTEBOOK = {  # noqa: RUF012
        "executable": "/usr/bin/python3",
        "prefix": "/usr",
        "python": "3.13.5",
        "cuda": "12.8",
        "packages": {"torch": "2.11.0+cu128", "numpy": "2.1.3", "tqdm": "4.67"},
    }

    def source(self, specs, gpu=T4, **variables):
        host = facts(gpu, driver="580.82.07", colab=True, notebook=self.NOTEBOOK)
        return plan(specs, host, profile="colab", **variables)["stacks"][0]["source"]

    @pytest.mark.parametrize("asked", [{"specs": ""}, {"specs": "torch>=2.4"}, {"specs": "torch", "with_": "tqdm"}])
    def test_the_notebooks_torch_serves(self, asked):
        assert self.source(**asked) == "notebook"

    @pytest.mark.parametrize(
        "asked",
        [
            {"specs": "torch==2.4.1"},
            {"specs": "torch nvcc"},
            {"specs": "torch", "with_": "dominate"},
            {"specs": "torch", "name": "mine"},
            {"specs": "torch", "gpu": GTX_1080_TI},
        ],
    )
    def test_the_notebooks_torch_does_not_serve(self, asked):
        assert self.source(**asked) != "notebook"

    def test_no_accelerator_names_the_menu(self):
        assert "Change runtime type" in str(refusal("mxnet", facts(colab=True), profile="colab"))
        assert "cuda" not in versions("mxnet", facts(colab=True), profile="colab", gpu="none")

    def test_off_colab_it_says_so(self):
        assert "not a Colab runtime" in plan("mxnet", facts(), profile="colab")["notes"][0]

    def test_the_system_is_never_changed(self):
        with pytest.raises(BadInput, match="never changes the system"):
            plan(facts=facts(T4), profile="colab", system="driver")


def test_a_stack_gets_a_gcc_that_conda_forges_nvcc_takes_and_the_system_keeps_nvidias_limit():
    assert versions("cuda==12.4 nvcc", gpu="T4")["gcc"] == "12"
    assert plan(os="ubuntu24.04", gpu="T4", system=["cuda==12.4"])["system"]["cuda"] == "12.4"
