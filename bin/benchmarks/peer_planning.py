"""Run by bloomery's Python with a folder of specs and requests in JSON. Prints the CPU time of a warm plan for each."""
import json
import statistics
import sys
import time
from pathlib import Path

from bloomery import LruManifestHydrator, MetricFlowPlanner, MetricRequest, build_project_ir, load_catalog, load_project
from bloomery.naming import DefaultNaming

ROUNDS = 15

specs = {file.name: file.read_text() for file in Path(sys.argv[1]).glob("*.yaml")}
catalog = load_catalog(specs.pop("catalog.yaml"))
project = build_project_ir(load_project(specs), catalog=catalog)
naming = DefaultNaming()
planner = MetricFlowPlanner(LruManifestHydrator(naming), naming=naming)


def seconds(request):
    start = time.thread_time()
    planner.plan(project, request, dialect="duckdb")
    return time.thread_time() - start


for asked in map(json.loads, sys.argv[2:]):
    request = MetricRequest(metrics=tuple(asked["metrics"]), dimensions=tuple(asked["by"]))
    print(statistics.median([seconds(request) for _ in range(ROUNDS + 3)][3:]))
