---
format: 1
profile: server
os: ubuntu22.04
gpu: [T4, A100]
catalog: catalog.yml
system: {cuda: "12.4", cudnn: true}
system_source: [cudnn=tarball]
files: tarballs
stacks:
  project: {from: environments/torch.yml}
  compiled: {specs: {torch: "2.4.1", nvcc: true}, requirements: [requirements/plain.txt]}
