---
requires_ansible: ">=2.19.0"
# Earlier names, which stay for good.
plugin_routing:
  action:
    fetch:
      redirect: dlstack.gpu.download
  modules:
    fetch:
      redirect: dlstack.gpu.download
    kernel:
      redirect: dlstack.gpu.jupyter_kernel
