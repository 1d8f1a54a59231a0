"""The modules of the system layers, with the real apt, against signed repositories on loopback."""

import base64
import hashlib
import json
import re
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from containers import Container
from images import image
from support import ROOT, environment
from support.diffs import changed_lines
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
PASSWORD = "hunter2"
LOGIN_FILES = "! -name lastlog ! -name wtmp"


class Host(Container):
    def tasks(self, *tasks, check=False, diff=False):
        playbook = self.folder / "playbook.yml"
        playbook.write_text(json.dumps([{"hosts": "all", "gather_facts": False, "become": True, "tasks": tasks}]))
        command = ["ansible-playbook", "-i", self.write_inventory(), playbook]
        if check:
            command.append("--check")
        if diff:
            command += ["--diff", "--verbose"]
        return subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")

    def apt(self, fails=None, planned_archive=None, check=False, **arguments):
        task = {
            "dlstack.gpu.apt": {"layer": "one", **arguments},
            "vars": {"stack_result": {"plan": {"archive": planned_archive}}},
        }
        done = self.tasks(task, check=check)
        assert bool(done.returncode) == bool(fails) and (fails or "") in " ".join(done.stdout.split()), done.stdout
        return "changed=1" in done.stdout

    def files(self):
        """Return each file of the system with its size and time, leaving out what a login writes."""
        return set(self.sh(f"find /etc /usr /var ! -type d {LOGIN_FILES} -printf '%p %s %T@\\n'").splitlines())

    def preview(self, *tasks):
        """Return what the tasks print under --check --diff, having seen that they change nothing."""
        before = self.files()
        done = self.tasks(*tasks, check=True, diff=True)
        assert done.returncode == 0, done.stdout
        assert self.files() == before and self.sh("ls -A /var/tmp") == ""
        return done.stdout + done.stderr

    def preview_and_run(self, *tasks):
        """Return the changed lines by subject, having seen that check mode shows those that the real run does."""
        preview = self.preview(*tasks)
        done = self.tasks(*tasks, diff=True)
        assert done.returncode == 0, done.stdout
        assert changed_lines(preview) == changed_lines(done.stdout)
        assert PASSWORD not in preview + done.stdout
        return changed_lines(preview)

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
    host.apt(packages=[deb.name], planned_archive=archive)
    assert host.has() == {"libtool1=1.0-1"}


def test_an_ended_release_moves_to_its_archive_and_is_still_checked(host, web, keys):
    deb = DEBS[1]
    keyring = bytes(Deb("keys", "1", files={"usr/share/keyrings/debian-archive-keyring.gpg": keys["new"].binary}))
    files = suite(deb, keys["new"], "Sat, 08 Jan 2022")
    publish(web, under("archive", files | {f"pool/{deb.filename}": bytes(deb), "keys.deb": keyring}))
    mirror = "".join(f"deb {web.url}/debian {suite} main\n" for suite in ("bookworm", "bookworm-updates"))
    host.sh("cat > /etc/apt/sources.list", stdin=mirror.encode())
    archive = {"url": f"{web.url}/archive", "security": f"{web.url}/archive-security"}

    later_keys = {"url": f"{web.url}/archive/keys.deb", "sha256": sha256(b"another file")}
    whole = archive | {"keyring": later_keys | {"sha256": sha256(keyring)}}
    shown = changed_lines(host.preview(apt_task(packages=[deb.name], archive=whole)))
    assert f"+deb [check-valid-until=no] {archive['url']} bookworm main" in shown["/etc/apt/sources.list"]
    assert shown["/etc/apt/trusted.gpg.d/dlstack-archive.gpg"] == [f"+OpenPGP key {keys['new'].fingerprint}"]
    assert shown["apt packages"] == ["+libtool1 1.0-1"]

    host.apt(packages=[deb.name], archive=archive, fails="Unable to locate package")
    host.apt(packages=[deb.name], archive=archive | {"keyring": later_keys}, fails="It was not trusted")
    host.apt(packages=[deb.name], archive=whole)

    assert host.has() == {"libtool1=1.0-1"}
    assert (
        host.sh("grep -v '^#' /etc/apt/sources.list") == f"deb [check-valid-until=no] {archive['url']} bookworm main\n"
    )
    assert host.sh("cat /var/lib/dlstack/backups/repaired/etc/apt/sources.list") == mirror


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def apt_task(**arguments):
    return {"dlstack.gpu.apt": {"layer": "one", **arguments}}


def test_the_diff_of_a_new_source_has_its_key_pin_packages_and_edits_and_so_has_its_removal(host, source, keys):
    rival = source["url"].replace("://", f"://ada:{PASSWORD}@")
    host.sh(f"echo 'deb [signed-by=/usr/share/keyrings/lost.gpg] {rival} /' > /etc/apt/sources.list")
    # As Ubuntu's update-notifier does.
    host.sh("cat > /etc/apt/apt.conf.d/15stamp", stdin=b'APT::Update::Post-Invoke-Success {"touch /var/lib/stamp";};')
    lockstep = {"packages": ["library", "module"], "family": ["library", "module"], "series": "535"}
    shown = host.preview_and_run(apt_task(sources=[source], lockstep=lockstep, packages=["tool"]))
    masked = f"deb [signed-by=/usr/share/keyrings/lost.gpg] {rival.replace(f'ada:{PASSWORD}', '***')} /"
    assert shown == {
        "/usr/share/keyrings/dlstack-vendor.gpg": [f"+OpenPGP key {keys['new'].fingerprint}"],
        "/etc/apt/sources.list.d/dlstack-vendor.list": [
            "+# Written by dlstack.",
            f"+deb [signed-by=/usr/share/keyrings/dlstack-vendor.gpg] {source['url']} /",
        ],
        "/etc/apt/sources.list": [
            f"-{masked}",
            "+# dlstack: dlstack-vendor.list has this source, with its present key.",
            f"+# {masked}",
        ],
        "/etc/apt/preferences.d/00-dlstack-one": [
            "+# Written by dlstack.",
            "+Package: library module",
            "+Pin: version 535.1*",
            "+Pin-Priority: 1001",
        ],
        "apt packages": ["+library 535.1-1", "+libtool1 1.0-1", "+module 535.1-1", "+tool 1.0-1"],
    }

    older = {"packages": ["library-470", "module-470"], "family": ["library*", "module*"], "series": "470"}
    replaced = host.preview_and_run(apt_task(lockstep=older, remove=["module"]))["apt packages"]
    assert sorted(replaced) == ["+library-470 470.1-1", "+module-470 470.1-1", "-library 535.1-1", "-module 535.1-1"]

    removed = host.preview_and_run({"dlstack.gpu.system_files": {"layer": "one", "state": "absent"}})
    assert set(removed) == {*shown, "/var/lib/dlstack/one.json"}
    assert removed["apt packages"] == ["-library-470 470.1-1", "-libtool1 1.0-1", "-module-470 470.1-1", "-tool 1.0-1"]


def test_the_diff_of_an_upgrade_has_both_versions(host, source):
    host.apt(sources=[source], packages=["library=535.1*"])
    assert host.preview_and_run(apt_task(upgrade=True)) == {"apt packages": ["-library 535.1-1", "+library 550.1-1"]}


def test_a_preview_that_cannot_ask_the_sources_says_so_and_names_what_it_knows(host, source, web, keys):
    lockstep = {"packages": ["module"], "family": ["module"], "series": "535"}
    lost = {**source, "url": f"{web.url}/lost".replace("://", f"://ada:{PASSWORD}@")}
    output = host.preview(apt_task(sources=[lost], lockstep=lockstep, packages=["tool"]))
    shown = changed_lines(output)
    assert "its versions are not certain" in " ".join(output.split()) and PASSWORD not in output
    assert shown["apt packages"] == ["+module 535*", "+tool (version not known yet)"]
    assert shown["/usr/share/keyrings/dlstack-vendor.gpg"] == [f"+OpenPGP key {keys['new'].fingerprint}"]


def test_a_bare_debian_12_shows_the_components_the_drivers_packages_and_their_pin(tmp_path):
    host = Host(tmp_path).start(image("debian12-sudo"))
    try:
        host.sh("rm -rf /var/lib/apt/lists/*")
        lockstep = {"packages": ["nvidia-kernel-dkms", "nvidia-smi"], "family": ["nvidia-*"], "series": "535"}
        output = host.preview(
            apt_task(components=["contrib", "non-free", "non-free-firmware"], lockstep=lockstep),
            {"dlstack.gpu.driver": {"state": "built", "branch": 535, "kind": "proprietary"}},
        )
    finally:
        host.stop()
    shown = {subject: "\n".join(lines) for subject, lines in changed_lines(output).items()}
    assert " bookworm contrib non-free non-free-firmware" in shown["/etc/apt/sources.list.d/dlstack-components.list"]
    release = re.search(r"Pin: version (535\.\d+\.\d+)\*", shown["/etc/apt/preferences.d/00-dlstack-one"])[1]
    assert f"+nvidia-kernel-dkms {release}-" in shown["apt packages"] and "+dkms 3." in shown["apt packages"]
    assert "+blacklist nouveau" in shown["/etc/modprobe.d/dlstack-nvidia.conf"]
    unit = "/etc/systemd/system/nvidia-persistenced.service"
    assert "+Type=forking" in shown[unit]
    assert shown["/etc/systemd/system/multi-user.target.wants/nvidia-persistenced.service"] == f"+link to {unit}"


def test_the_driver_writes_the_templates_unless_it_is_given_other_text(host):
    host.sh("install /bin/true /usr/bin/nvidia-persistenced; useradd nvpd")
    host.preview_and_run({"dlstack.gpu.driver": {"state": "configured"}})
    assert host.sh("cat /etc/modprobe.d/dlstack-nvidia.conf").startswith("# Written by dlstack.\nblacklist nouveau\n")
    unit = host.sh("cat /etc/systemd/system/multi-user.target.wants/nvidia-persistenced.service")
    assert "\nExecStart=/usr/bin/nvidia-persistenced --user nvpd --persistence-mode\n" in unit

    host.tasks({"dlstack.gpu.driver": {"state": "configured", "blocklist": "blacklist other\n"}})
    assert host.sh("cat /etc/modprobe.d/dlstack-nvidia.conf") == "blacklist other\n"
    stopped = host.preview_and_run({"dlstack.gpu.driver": {"state": "stopped"}})
    assert stopped == {"/etc/modprobe.d/dlstack-nvidia.conf": ["-blacklist other"]}


def test_the_diff_of_a_library_from_a_tarball(host, web):
    host.sh("mkdir -p cudnn/include cudnn/lib; touch cudnn/include/cudnn.h")
    publish(web, {"cudnn.tar": base64.b64decode(host.sh("tar -c cudnn | base64"))})
    url, home = f"{web.url}/cudnn.tar", "/usr/local/cudnn-9"
    files = {"files": {"/etc/ld.so.conf.d/cudnn.conf": f"{home}/lib\n"}, "links": {"/usr/local/cudnn": home}}
    shown = host.preview_and_run(
        {"dlstack.gpu.fetch": {"url": url}, "register": "got"},
        {"dlstack.gpu.unpack": {"layer": "cudnn", "files": ["{{ got.path }}"], "home": home, "header": "cudnn.h"}},
        {"dlstack.gpu.system_files": {"layer": "cudnn", **files}},
    )
    assert shown == {
        host.sh("ls /var/cache/dlstack/*/cudnn.tar").strip(): [f"+downloaded from {url}", "+sha256 not given"],
        home: ["+folder with the contents of cudnn.tar"],
        "/etc/ld.so.conf.d/cudnn.conf": [f"+{home}/lib"],
        "/usr/local/cudnn": [f"+link to {home}"],
    }


def test_a_preview_of_swap_shows_its_size_and_no_other_line_of_fstab(host):
    host.sh(f"echo '//server.invalid/share /mnt cifs password={PASSWORD} 0 0' > /etc/fstab")
    output = host.preview({"dlstack.gpu.swap_file": {"path": "/var/swap", "size": 64}})
    assert PASSWORD not in output
    assert changed_lines(output) == {
        "/var/swap": ["+swap file of 64 MiB", "+for root alone", "+in use"],
        "/etc/fstab (its swap lines)": ["+# Added by dlstack.", "+/var/swap none swap sw,nofail 0 0"],
    }
