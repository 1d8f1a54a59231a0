---
# A user's own catalog file, in the released format. All that it adds is made up.
gpus:
  Lab Card: {capability: "8.9", ids: ["2fff"]}
drivers:
  "700": {newest: "700.10.01", status: feature, modules: [open], min_kernel: "4.15"}
distributions:
  lab1: {name: Lab Linux 1, glibc: "2.28", gcc: 8, kernel: "3.10"}
profiles:
  lab: {playbook: server, specs: [torch==2.4.1, nvcc], system: [driver, swap==2G], remote: true}
extras:
  lab-tool-libraries: {package: lab-tool, beside: mxnet, wheels: [six], conda: [libgl]}
torch:
  "1.7.1": {numpy: "<1.20"}
  "3.0.0":
    python: ["3.12", "3.13"]
    glibc: "2.28"
    companions: {torchvision: "0.40.0"}
    builds:
      - {cuda: "13.2", from: pypi, archs: ["7.5", "8.0", "8.6", "9.0"]}
      - {from: pytorch}
mxnet:
  "1.9.2":
    python: ["3.9"]
    numpy: "<1.24"
    glibc: "2.17"
    builds:
      - {cuda: "11.2", from: pypi, package: mxnet-cu112==1.9.2, archs: ["7.0", "7.5"], cudnn: "8.1"}
chainer:
  "7.9.0":
    python: ["3.9"]
    glibc: "2.17"
    builds:
      - {cuda: "11.2", from: pypi, companions: {cupy: "7.9.0"}, archs: ["7.0"]}
