---
# What `health` finds in a GPU's condition or in its work. The doctor reads the condition too.
causes:
  gpu-miscalculates:
    depth: 38
    summary: The GPU gave a wrong answer, so no result from it can be trusted. Take it out of use, undo any overclocking, and report it to its vendor.
    fixes: ["sudo nvidia-bug-report.sh"]

  gpu-memory-worn:
    depth: 38
    summary: The GPU has run out of spare memory with which to replace bad cells. Take it out of use, and ask its vendor for another.
    fixes: ["sudo nvidia-bug-report.sh"]

  gpu-needs-reset:
    depth: 39
    summary: The GPU had an error from which only a reset recovers it. Let its jobs end, and reset it or reboot.
    fixes: ["sudo nvidia-smi --gpu-reset --id={gpu_address}", "sudo reboot"]

  nvlink-degraded:
    depth: 85
    summary: Some NVLinks are down or unsteady, so the GPUs exchange data slowly. If a reboot does not mend it, have the bridge or the board reseated.
    fixes: ["nvidia-smi nvlink --status; nvidia-smi nvlink --errorcounters"]

  gpu-throttled:
    depth: 86
    summary: The GPU lowers its clocks to protect itself. Check the fans, the airflow, and the power supply and its cables.
    fixes: ["nvidia-smi --query --display=PERFORMANCE,TEMPERATURE,POWER"]

  pcie-link-degraded:
    depth: 87
    summary: The GPU's PCIe link is slower than it can be. Unless its slot is wired so, reseat the card and its riser.
    fixes: ["sudo lspci -vv -d 10de: | grep -E '^[0-9a-f]|LnkCap:|LnkSta:'"]

  all-reduce-failed:
    depth: 88
    summary: The ranks did not arrive at the right sum, so distributed training would fail or go wrong. Across hosts, look first at firewalls and at the network interfaces that are used.
    fixes: ["nvidia-smi topo --matrix; ip -brief address"]

  gpu-slow:
    depth: 89
    summary: It is slower than others of its model, and would hold back any job that spans them. Compare their power limits, clocks, cooling and links.
    fixes: ["nvidia-smi --query-gpu=index,enforced.power.limit,clocks.max.sm,temperature.gpu --format=csv"]

  gpu-errors-seen:
    depth: 89
    summary: The GPU had errors and has gone on working. Watch whether they come back.
    fixes: ["sudo dmesg --ctime | grep NVRM; nvidia-smi --query --display=ECC"]
