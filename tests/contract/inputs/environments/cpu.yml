---
dependencies: [python 3.10.*, pytorch ==2.0.1, cpuonly, pandas]
