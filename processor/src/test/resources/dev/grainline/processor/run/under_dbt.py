"""Drives dbt for the Java tests. dbt would take a module named dbt_* for a plugin."""

import contextlib
import glob
import json
import os

import harness  # First, since it keeps the libraries from printing.

import duckdb
import jinja2
import psycopg2
import trino
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-write-json"]


def listen(event):
    if event.info.name == "JinjaLogWarning":
        notes.append(event.data.msg)


class Project(harness.Database):
    def __init__(self, folder, engine, variables):
        super().__init__(folder, engine, variables)
        self.manifest = self.connection = None

    def reload(self):
        """Forgets the files, as a new dbt command would."""
        self.manifest = None
        self.disconnect()
        return {}

    def disconnect(self):
        if self.connection:
            self.connection.close()
            self.connection = None

    def connect(self):
        if self.engine == "postgres":
            connection = psycopg2.connect("")
            connection.autocommit = True
            return connection
        if self.engine == "trino":
            host, port, user = (os.environ["TRINO_" + name] for name in ("HOST", "PORT", "USER"))
            return trino.dbapi.connect(host=host, port=int(port), user=user, catalog=self.name)
        connection = duckdb.connect("db.duckdb")
        for other in set(glob.glob("*.duckdb")) - {"db.duckdb"}:
            connection.execute(f"ATTACH '{other}'")
        return connection

    def invoke(self, arguments):
        if self.engine == "duckdb":
            self.disconnect()
        try:
            done = dbtRunner(self.manifest, [listen]).invoke([*arguments, *QUIET])
        finally:
            DuckDBConnectionManager.close_all_connections()
        if done.exception:
            raise done.exception
        return done.result

    def dbt(self, arguments, time):
        """Any command that runs nodes. The project is parsed once for as long as its files stay."""
        self.manifest = self.manifest or self.invoke(["parse", "--no-partial-parse"])
        results = self.invoke([*arguments, "--vars", json.dumps({"grainline_now": time})])
        return {"nodes": [summary(result) for result in results], "notes": notes}

    def evaluate(self, model):
        """The rows of a model that reads only sources."""
        (node,) = self.dbt(["run", "--select", model.replace(".", "__")], "2024-01-02")["nodes"]
        if node["status"] != "success":
            raise RuntimeError(node["message"])
        return self.sql("SELECT * FROM " + model)

    def sql(self, statement):
        self.connection = self.connection or self.connect()
        with contextlib.closing(self.connection.cursor()) as cursor:
            cursor.execute(statement)
            rows = cursor.fetchall() if cursor.description or self.engine == "trino" else []
        return {"rows": [[harness.cell(value) for value in row] for row in rows]}


def summary(result):
    node = result.node
    is_test = node.resource_type == "test"
    return {
        "name": node.original_file_path if is_test else f"{node.schema}.{node.alias}",
        "isTest": is_test,
        "status": str(result.status),
        "failures": result.failures or 0,
        "message": result.message or "",
    }


def save_time():
    """Spares dbt work that changes no result. The example runs it without any of this."""
    # Each command would compile every macro that it calls again.
    compile_source = jinja2.Environment.compile
    compiled = {}

    def compile_once(environment, source, *args, **kwargs):
        if type(source) is not str or args or kwargs:
            return compile_source(environment, source, *args, **kwargs)
        key = (type(environment), source)
        if key not in compiled:
            compiled[key] = compile_source(environment, source)
        return compiled[key]

    jinja2.Environment.compile = compile_once
    # On a few rows, a second thread only spins.
    connect = duckdb.connect
    duckdb.connect = lambda *args, config=None, **kwargs: connect(
        *args, config={"threads": 1, **(config or {})}, **kwargs
    )


def forget_request():
    notes.clear()
    return notes


notes = []
save_time()
harness.serve(Project, forget_request)
