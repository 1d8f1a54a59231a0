"""The apt module, with the real apt, against signed repositories on loopback."""

import hashlib
import json
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from containers import Container
from images import image
from support import ROOT, environment
from support.nvidia.debs import Deb, Key, repository, under

DEBS = [
    Deb("tool", "1.0-1", "libtool1"),
    Deb("libtool1", "1.0-1"),
    Deb("other", "1.0-1", "libtool1"),
    Deb("greedy", "1.0-1", "nvidia-driver"),
    Deb("nvidia-driver", "1.0-1"),
    # As in Debian 12, where a security update has left the open module behind.
    Deb("module", "535.1-1"),
    *(Deb("library", f"{version}-1") for version in ("535.1", "535.2", "550.1")),
    # Another branch, under names of its own, that can stand beside the first.
    Deb("module-470", "470.1-1"),
    Deb("library-470", "470.1-1"),
]


class Host(Container):
    def tasks(self, *tasks, check=False):
        playbook = self.folder / "playbook.yml"
        playbook.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "become": True, "tasks": tasks}]))
        command = ["ansible-playbook", "-i", self.write_inventory(), playbook, *["--check"] * check]
        return subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")

    def apt(self, fails=None, archive=None, check=False, **arguments):
        task = {
            "dlstack.gpu.apt": {"layer": "one", **arguments},
            "vars": {"stack_result": {"plan": {"archive": archive}}},
        }
        done = self.tasks(task, check=check)
        assert bool(done.returncode) == bool(fails) and (fails or "") in " ".join(done.stdout.split()), done.stdout
        return "changed=1" in done.stdout

    def remove(self, layer):
        done = self.tasks({"dlstack.gpu.system_files": {"layer": layer, "state": "absent"}})
        assert done.returncode == 0, done.stdout

    def has(self):
        listing = self.sh("dpkg-query -W -f '${db:Status-Abbrev}${Package}=${Version}\\n'").splitlines()
        return {row[3:] for row in listing if row[:2] == "ii" and row[3:].partition("=")[0] in {d.name for d in DEBS}}


@pytest.fixture(scope="module")
def keys():
    made = {name: Key(name) for name in ("old", "new")}
    yield made
    for key in made.values():
        key.close()


@pytest.fixture(scope="module")
def web(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("web")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        site = SimpleNamespace(folder=folder, url=f"http://127.0.0.1:{server.server_port}")
        publish(site, under("repo", repository(DEBS, keys["new"])))
        publish(site, {f"{name}.pub": key.armoured for name, key in keys.items()})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield site
        server.shutdown()


@pytest.fixture
def source(web, keys):
    return {
        "name": "vendor",
        "url": f"{web.url}/repo",
        "key": f"{web.url}/new.pub",
        "fingerprint": keys["new"].fingerprint,
    }


@pytest.fixture
def host(tmp_path):
    container = Host(tmp_path).start(image("debian12-sudo"))
    container.sh(": > /etc/apt/sources.list")
    yield container
    container.stop()


def publish(site, files):
    for path, content in files.items():
        (site.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (site.folder / path).write_bytes(content.encode() if isinstance(content, str) else content)


def test_a_layer_removes_only_what_it_added_and_no_other_needs(host, source):
    assert host.apt(sources=[source], packages=["tool"], check=True)
    assert host.sh("ls /etc/apt/sources.list.d; ls /var/lib/dlstack 2>/dev/null || true") == ""
    assert host.apt(sources=[source], packages=["tool"], optional=["unheard-of"])
    assert not host.apt(sources=[source], packages=["tool"], optional=["unheard-of"])
    host.apt(layer="two", sources=[source], packages=["other"])
    host.remove("one")
    assert host.has() == {"other=1.0-1", "libtool1=1.0-1"}
    assert host.sh("ls /etc/apt/sources.list.d") == "dlstack-vendor.list\n"
    host.remove("two")
    assert host.has() == set() and host.sh("ls /etc/apt/sources.list.d") == ""


def test_a_wrong_key_and_a_forbidden_package_install_nothing(host, source, web, keys):
    old = {**source, "key": f"{web.url}/old.pub"}
    host.apt(sources=[old], packages=["tool"], fails=f"has the fingerprint {keys['old'].fingerprint}")
    host.apt(sources=[old | {"fingerprint": keys["old"].fingerprint}], packages=["tool"], fails="NO_PUBKEY")
    assert host.sh("ls /etc/apt/sources.list.d") == ""
    host.apt(sources=[source], packages=["greedy"], forbid=["nvidia-*"], fails="would also bring nvidia-driver")
    assert host.has() == set()


def test_entries_with_the_rotated_key_make_way_and_come_back(host, source, keys):
    host.sh("cat > /usr/share/keyrings/old.gpg", stdin=keys["old"].binary)
    stanza = f"Types: deb\nURIs: {source['url']}/\nSuites: /\nSigned-By: /usr/share/keyrings/old.gpg\n"
    host.sh("cat > /etc/apt/sources.list.d/cuda.sources", stdin=stanza.encode())
    host.sh(f"echo 'deb [signed-by=/usr/share/keyrings/lost.gpg] {source['url']} /' > /etc/apt/sources.list")
    assert "Conflicting values" in host.attempt("apt-get update").stderr
    host.apt(sources=[source], packages=["tool"])
    assert host.attempt("apt-get update").stderr == ""
    host.remove("one")
    assert host.sh("cat /etc/apt/sources.list.d/cuda.sources") == stanza


def test_it_waits_for_a_lock_and_repairs_an_interrupted_dpkg(host, source):
    host.sh("cat > /tmp/lib.deb; dpkg --unpack /tmp/lib.deb; touch /var/lib/dpkg/updates/0000", stdin=bytes(DEBS[1]))
    holder = "import fcntl, time; f = open('/var/lib/dpkg/lock-frontend', 'w'); fcntl.lockf(f, 2); time.sleep(999)"
    pid = host.sh(f'python3 -c "{holder}" >/dev/null 2>&1 & echo $!').strip()
    host.apt(sources=[source], packages=["tool"], lock_timeout=0, fails="Another program held apt")
    host.sh(f"(sleep 6; kill {pid}) >/dev/null 2>&1 &")
    host.apt(sources=[source], packages=["tool"])
    assert host.has() == {"tool=1.0-1", "libtool1=1.0-1"}


def test_a_family_takes_the_one_release_that_all_have_and_stays_there(host, source):
    lockstep = {"packages": ["library", "module"], "family": ["library", "module"], "series": "535"}
    host.apt(sources=[source], lockstep=lockstep)
    assert not host.apt(upgrade=True)
    assert host.has() == {"library=535.1-1", "module=535.1-1"}
    host.apt(lockstep=lockstep | {"series": "550"}, fails="apt has no release 550 that these packages share")

    older = {"packages": ["library-470", "module-470"], "family": ["library*", "module*"], "series": "470"}
    host.apt(lockstep=older, remove=["module"])
    assert host.has() == {"library-470=470.1-1", "module-470=470.1-1"}


def suite(deb, key, until):
    """The lists of a bookworm that has one package."""
    index = (
        f"{deb.control}Filename: pool/{deb.filename}\nSize: {len(bytes(deb))}\nSHA256: {sha256(bytes(deb))}\n".encode()
    )
    release = (
        "Suite: bookworm\nComponents: main\nDate: Sat, 01 Jan 2022 00:00:00 UTC\n"
        f"Valid-Until: {until} 00:00:00 UTC\n"
        f"SHA256:\n {sha256(index)} {len(index)} main/binary-amd64/Packages\n"
    ).encode()
    files = {"Release": release, "InRelease": key.sign(release, "--clearsign"), "main/binary-amd64/Packages": index}
    return under("dists/bookworm", files)


def test_files_that_an_ended_releases_mirror_only_lists_come_from_its_archive(host, web, keys):
    deb = DEBS[1]
    lists = suite(deb, keys["new"], "Fri, 01 Jan 2100")
    publish(web, under("pub/debian", lists) | under("later-archive", lists))
    host.sh("cat > /etc/apt/trusted.gpg.d/test.gpg", stdin=keys["new"].binary)
    mirror = f"deb {web.url}/pub/debian bookworm main\n"
    host.sh("cat > /etc/apt/sources.list", stdin=mirror.encode())
    archive = dict.fromkeys(("url", "security"), f"{web.url}/later-archive")

    host.apt(packages=[deb.name], fails="404")
    host.apt(packages=[deb.name], archive=archive, fails="did not supply them either")
    assert host.sh("cat /etc/apt/sources.list") == mirror

    publish(web, {f"later-archive/pool/{deb.filename}": bytes(deb)})
    host.apt(packages=[deb.name], archive=archive)
    assert host.has() == {"libtool1=1.0-1"}


def test_an_ended_release_moves_to_its_archive_and_is_still_checked(host, web, keys):
    deb = DEBS[1]
    keyring = bytes(Deb("keys", "1", files={"usr/share/keyrings/debian-archive-keyring.gpg": keys["new"].binary}))
    files = suite(deb, keys["new"], "Sat, 08 Jan 2022")
    publish(web, under("archive", files | {f"pool/{deb.filename}": bytes(deb), "keys.deb": keyring}))
    mirror = "".join(f"deb {web.url}/debian {suite} main\n" for suite in ("bookworm", "bookworm-updates"))
    host.sh("cat > /etc/apt/sources.list", stdin=mirror.encode())
    archive = {"url": f"{web.url}/archive", "security": f"{web.url}/archive-security"}

    host.apt(packages=[deb.name], archive=archive, fails="Unable to locate package")
    later_keys = {"url": f"{web.url}/archive/keys.deb", "sha256": sha256(b"another file")}
    host.apt(packages=[deb.name], archive=archive | {"keyring": later_keys}, fails="It was not trusted")
    host.apt(packages=[deb.name], archive=archive | {"keyring": later_keys | {"sha256": sha256(keyring)}})

    assert host.has() == {"libtool1=1.0-1"}
    assert (
        host.sh("grep -v '^#' /etc/apt/sources.list") == f"deb [check-valid-until=no] {archive['url']} bookworm main\n"
    )
    assert host.sh("cat /var/lib/dlstack/backups/repaired/etc/apt/sources.list") == mirror


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_the_driver_writes_the_templates_unless_it_is_given_other_text(host):
    host.sh("install /bin/true /usr/bin/nvidia-persistenced; useradd nvpd")
    done = host.tasks({"dlstack.gpu.driver": {"state": "configured"}})
    assert done.returncode == 0, done.stdout
    assert host.sh("cat /etc/modprobe.d/dlstack-nvidia.conf").startswith("# Written by dlstack.\nblacklist nouveau\n")
    unit = host.sh("cat /etc/systemd/system/multi-user.target.wants/nvidia-persistenced.service")
    assert "\nExecStart=/usr/bin/nvidia-persistenced --user nvpd --persistence-mode\n" in unit

    host.tasks({"dlstack.gpu.driver": {"state": "configured", "blocklist": "blacklist other\n"}})
    assert host.sh("cat /etc/modprobe.d/dlstack-nvidia.conf") == "blacklist other\n"
