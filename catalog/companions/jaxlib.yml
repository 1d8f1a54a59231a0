---
# jaxlib comes with every JAX. Each release in frameworks/jax.yml names its version, and JAX's check covers it.
sources:
  jaxlib-pypi: "PyPI file list of jaxlib, and the METADATA of jax"

companions:
  jaxlib:
    framework: jax
    source: [jaxlib-pypi]
