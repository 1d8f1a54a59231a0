"""Finds the catalog's builds that a SPEC allows."""

from __future__ import annotations

from ..model.catalog import Build, Catalog
from ..model.spec import Spec
from ..model.versions import release_order


def allowed_builds(spec: Spec, catalog: Catalog, superseded_too: bool = False) -> list[Build]:
    builds = [build for build in catalog.builds[spec.name] if _may_mean(spec, build)]
    if spec.name not in catalog.companions:
        return builds
    # A companion's post-release may be made for another framework than its release is.
    if spec.versions:
        builds = [build for build in builds if spec.allows_exactly(build.version)] or builds
    newest = max((build.version for build in catalog.builds[spec.name]), key=release_order)
    takes_newest = not superseded_too and any(build.version == newest for build in builds)
    return [build for build in builds if not (build.superseded and takes_newest)]


def _may_mean(spec: Spec, build: Build) -> bool:
    if spec.for_cpu and build.cuda:
        return False
    if spec.allows(build.version, build.variant):
        return True
    return ".post" in build.version and not spec.variant and spec.allows_exactly(build.version)
