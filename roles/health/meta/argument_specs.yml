---
argument_specs:
  main:
    short_description: Say whether each GPU is sound, and fail a host that has a fault
    description:
      - It needs no stack and no root, changes nothing on a host, and leaves busy GPUs alone.
      - C(dlstack_burn) adds that many seconds of load and an all-reduce. C(dlstack_metrics) names a file on the
        controller for Prometheus. Check mode leaves both out.
      - C(health_result.reports) holds each host's report, by its name.
    options:
      health_gpus:
        description: How many GPUs the host should have. Null expects those on its PCI bus.
        type: raw
        default: null
      health_ignore:
        description: The checks, and the numbers of the Xid errors, that are not to count.
        type: raw
        default: []
      health_stack:
        description: The stack for the burn. By default it is the one with the newest torch, the user's own or a shared one.
        type: str
        default: ""
      health_python:
        description: A Python with torch, or an environment's folder, for the burn in place of a stack.
        type: str
        default: ""
      health_address:
        description: The address at which the other hosts reach this one. By default it is the one at which SSH came in.
        type: str
        default: ""
      health_port:
        description: The port on which the first host waits for the others. Null takes a free one.
        type: raw
        default: null
      health_environment:
        description: Environment variables for the burn, such as NCCL_SOCKET_IFNAME.
        type: dict
        default: {}
