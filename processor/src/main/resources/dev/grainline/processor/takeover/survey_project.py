"""Describes a SQLMesh project as JSON, for the take-over. It runs in the project's own Python.

Arguments: the file to write, and a folder for SQLMesh's cache. Lines of standard output that start
with "grainline: " are progress; after a failure, the file holds only the message.
"""

import gc
import json
import logging
import os
import sys
import warnings
from pathlib import Path

OLDEST = (0, 207)
ENGINES = {"duckdb": "DUCKDB", "motherduck": "DUCKDB", "postgres": "POSTGRES", "trino": "TRINO"}
ENGINES["gcp_postgres"] = "POSTGRES"


class Failure(Exception):
    """Its message is all that the user needs."""


def progress(text):
    print(f"grainline: {text}", flush=True)


def load(cache):
    try:
        import sqlmesh
    except ImportError as error:
        raise Failure(
            f"{sys.executable} has no SQLMesh ({error}). Name the Python in which you run the"
            " project with --python."
        ) from None
    if tuple(int(part) for part in sqlmesh.__version__.split(".")[:2]) < OLDEST:
        raise Failure(f"{sys.executable} has SQLMesh {sqlmesh.__version__}. Upgrade to 0.207.0 or later.")
    from sqlmesh.core.console import NoopConsole, set_console

    set_console(NoopConsole())
    try:
        context = sqlmesh.Context(paths=".", load=False)
        own_cache = str(context.cache_dir)
        context = sqlmesh.Context(paths=".", config=context.config.update_with({"cache_dir": cache}), load=False)
        # To open the state could create or migrate it.
        context._load_state = False
        return context.load(), own_cache
    except Exception as error:
        raise Failure(f"SQLMesh cannot load the project: {error}\nMend that until `sqlmesh info` passes.") from None


def unit_tests(project):
    from sqlmesh.utils import yaml

    for path in sorted(Path("tests").glob("**/test*.y*ml")):
        for name, body in yaml.load(path, render_jinja=False, raise_if_empty=False).items():
            yield {
                "name": f"{path.as_posix()}::{name}",
                "model": project.parts(body.get("model", "")),
                "inputs": [project.parts(table) for table in body.get("inputs") or {}],
                "namesCtes": bool((body.get("outputs") or {}).get("ctes")),
                "variables": [str(variable).lower() for variable in body.get("vars") or {}],
            }


def describe(context, cache):
    from survey_model import Project, describe_model, describe_table, moment

    engine = context.connection_config.type_
    if engine not in ENGINES:
        raise Failure(f"The project runs on {engine}. Grainline writes for DuckDB, PostgreSQL and Trino.")
    project = Project(context, ENGINES[engine].lower())
    project.tests = list(unit_tests(project))
    known = dict(sorted(context.models.items()))
    models = []
    for model in known.values():
        models.append(describe_model(project, model))
        if len(models) % 100 == 0:
            progress(f"Read {len(models)} of {len(known)} models.")
    gates = {model["gate"] for model in models if "gate" in model}
    models = [model for model in models if model["file"] not in gates]
    unknown = {table for model in known.values() for table in model.depends_on} - set(known)
    audit_files = {}
    for audit in [*context._audits.values(), *context.standalone_audits.values()]:
        if audit._path:
            audit_files.setdefault(project.relative(audit._path), []).append(audit.name)
    start = context.config.model_defaults.start
    return {
        "name": context.config.project or None,
        "dialect": ENGINES[engine],
        "start": moment(start) if start else None,
        "models": models + [describe_table(project, table) for table in sorted(unknown)],
        "auditFiles": audit_files,
        "sharedAudits": [name for name, _ in project.defaults.audits or []],
        "cache": cache,
        "tests": project.tests,
        "notes": project.notes,
    }


if __name__ == "__main__":
    # Nearly all of a loaded project stays alive, so collecting often frees little and costs much.
    gc.set_threshold(200_000, 50, 100)
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    try:
        result = describe(*load(sys.argv[2]))
    except Failure as failure:
        result = {"failure": str(failure)}
    Path(sys.argv[1]).write_text(json.dumps(result), encoding="utf-8")
    # To take a large project apart would last seconds.
    sys.stdout.flush()
    os._exit(0)
