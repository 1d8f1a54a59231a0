"""The manual's commands as they stand, typed by an ordinary user in a clean Debian container. The pages run in order.

The pages on Colab, GCE and system layers need those hosts, and their own tests have them.
"""

import shlex

import pytest
from containers import Container
from images import image
from support.manual import blocks, shell_lines
from support.users import Desk
from support.web import Site

PAGES = ("stacks", "frameworks", "companions", "versions", "projects", "reproducing", "fleets", "ansible", "doctor")
FILES = {
    "train.py": "import torch\nprint(torch.ones(2).sum())\n",
    "error.txt": "OSError: libcurand.so.10.0: cannot open shared object file: No such file or directory\n",
    "requirements.txt": "torch==1.7.1\ndominate\n",
    "environment.yml": "name: old\ndependencies: [python=3.7, pytorch=1.7.1, cudatoolkit=10.2, six]\n",
    "lab.ini": "gpu1 ansible_user=me\n",
    "site.yml": blocks("docs/guides/ansible.md", "yaml")[0],
    "own.yml": blocks("docs/guides/ansible.md", "yaml")[1],
}
PROJECT = {name: FILES[name] for name in ("train.py", "requirements.txt")}
# By a part of a command: its exit code, and what it says.
OUTCOMES = {
    "nvcc --with dominate": (2, "--accept-eula"),
    "run --shared": (2, "need root"),
    "--gpu L4 torch==0.4.1": (3, "Nearest requests that work"),
    "--gpu V100 flash-attn": (3, "Ampere or later"),
    "--log error.txt": (1, "cuda-library-missing"),
    "| dlstack doctor --log -": (1, "framework-missing"),
    "paper -- python train.py": (0, "tensor(2.)"),
    "diff -i lab.ini --locked": (0, "matches"),
    "--list-tasks": (0, "Install the driver's packages"),
    "--tags plan": (0, "swap 4G"),
    "playbooks/lock.yml": (0, "torch 1.7.1"),
}
NOT_HERE = ("make test", "trainer", "activate", "psycopg2")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """Every host that the pages name is one more container."""
    desk, server = Desk(tmp_path_factory.mktemp("desk")), Container(tmp_path_factory.mktemp("server"))
    try:
        server.start(image("debian12")).sh("useradd --create-home --password '*' me")
        desk.open("debian12", "dlstack").sh("mkdir -m 700 .ssh envs cloned; python3 -m venv envs/paper", "tester")
        ssh = {
            "config": f"Host *\n HostName 127.0.0.1\n Port {server.port}\n",
            "id_ed25519": server.key.read_text(),
            "known_hosts": server.known_hosts.read_text(),
        }
        for folder, files in ((".ssh", ssh), ("dlstack", FILES), ("cloned", PROJECT)):
            for name, content in files.items():
                desk.sh(f"umask 077; cat > {folder}/{name}", "tester", content.encode())
        with Site(desk.folder / "index") as site:
            # The tests may not ask PyTorch's index.
            desk.start_of_line = f"cd dlstack; export DLSTACK_TORCH_INDEX={shlex.quote(site.url)}"
            yield desk
    finally:
        desk.stop()
        server.stop()


def type_line(desk, line):
    code, said = next((outcome for part, outcome in OUTCOMES.items() if part in line), (0, ""))
    line = f"cd ../cloned; {line}" if "--from . " in f"{line} " else line
    printed = desk.type(f"{desk.start_of_line}; test ! -d .venv || . .venv/bin/activate; {line}", expect=code)
    print(f"$ {line}\n{printed}")
    assert said in printed and "Traceback (most recent" not in printed


def type_page(desk, page):
    lines = [line for line in shell_lines(page) if not any(part in line for part in NOT_HERE)]
    assert lines
    for line in lines:
        type_line(desk, line)


@pytest.mark.parametrize("page", ["README.md", *(f"docs/guides/{name}.md" for name in PAGES)])
def test_a_page(desk, page):
    type_page(desk, page)


def test_the_pages_on_a_stack_that_is_there(desk):
    type_line(desk, "dlstack run --gpu T4 torch==1.7.1 --name paper --host me@gpu1")
    type_line(desk, "rm requirements.txt environment.yml")
    for name in ("changing-stacks", "exporting"):
        type_page(desk, f"docs/guides/{name}.md")
    for export in ("requirements.txt", "environment.yml"):
        text = desk.type(f"cat dlstack/{export}")
        assert "einops==" in text and "timm==" not in text
    assert "torchaudio" in desk.type("cat dlstack/Dockerfile")


@pytest.mark.parametrize("playbook", ["site.yml", "own.yml"])
def test_an_example_playbook(desk, playbook):
    type_line(desk, f"ansible-playbook -i lab.ini {playbook}")
