import itertools
import queue

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts import traffic
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.traffic import described, received
from dlstack.output import downloads, terminal
from dlstack.runner.steps import Steps


def test_traffic_is_the_busiest_interfaces():
    first = received("Inter-|   Receive\n face |bytes\n    lo: 5 1\n  eth0:1000 2\n   br0: 1000 2\n")
    before, now = ({"lo": 5, "eth0": count, "br0": count, "new": 9e9} for count in (1_000_001_000, 1_200_001_000))
    assert described(first, before, now, 2) == "1.2 GB received, 100 MB/s"
    assert described(first, first, first, 2) == ""


def test_a_step_is_shown_once_and_only_if_it_ran():
    shown = []
    steps = Steps(lambda *words: shown.append(words), several_hosts=True)
    for task, end in (("Skipped", "skipped"), ("Install", "ok")):
        for kind in ("start", end):
            for host in "ab":
                data = {"host": host, "task": task, "task_action": "dlstack.gpu.apt"}
                steps.add({"event": f"runner_on_{kind}", "event_data": data})
    steps.add({"event": "verbose", "stdout": "traffic: [b] 5 MB received, 1 MB/s\r"})
    assert shown == [("Install",), ("Install", "b: 5 MB received, 1 MB/s")]


def test_each_step_without_ansible_counts_its_own_bytes(monkeypatch):
    shown, counts = queue.Queue(), itertools.count(step=5_000_000)
    monkeypatch.setattr(traffic, "local_counters", lambda: f"eth0: {next(counts)}")
    monkeypatch.setattr(terminal, "_plain_lines", lambda: lambda *words: words[1:] and shown.put(words))
    with click.Context(click.Command("bundle")), downloads.downloading_steps() as start:
        for name in ("First", "Second"):
            start(name)
            step, detail = next(words for words in iter(lambda: shown.get(timeout=60), None) if words[0] == name)
            assert detail.startswith("5 MB received"), step
