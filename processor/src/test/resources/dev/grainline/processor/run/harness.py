"""What the drivers share: one JSON request per line in, one JSON reply per line out."""

import datetime
import decimal
import gc
import json
import os
import sys
import traceback
import uuid

replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # Whatever a library prints must not pass for a reply.
# The tools make millions of short-lived nodes, and the default collector keeps rescanning the rest.
gc.set_threshold(200_000)

import psycopg2
import psycopg2.extras
import trino

psycopg2.extras.register_uuid()
psycopg2.extras.register_default_jsonb(globally=True, loads=str)


def cell(value):
    """One text for a value, whichever driver fetched it."""
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return "[" + ", ".join("NULL" if item is None else cell(item) for item in value) + "]"
    if isinstance(value, datetime.datetime) and value.tzinfo:
        return str(value.astimezone(datetime.timezone.utc).replace(tzinfo=None)) + "Z"
    return format(value, "f") if isinstance(value, decimal.Decimal) else str(value)


class Database:
    """A project's folder, and a database of its own. A driver adds what its tool can do."""

    def __init__(self, folder, engine, variables):
        self.folder, self.engine = folder, engine
        self.name = "test_" + uuid.uuid4().hex[:12]
        self.variables = {**variables, "PGDATABASE": self.name, "TRINO_CATALOG": self.name}
        if engine == "postgres":
            self.on_postgres(f"CREATE DATABASE {self.name}")
        if engine == "trino":
            self.on_trino(
                f"""CREATE CATALOG {self.name} USING iceberg WITH (
                  "iceberg.catalog.type" = 'TESTING_FILE_METASTORE',
                  "iceberg.table-statistics-enabled" = 'false',
                  "iceberg.extended-statistics.enabled" = 'false',
                  "hive.metastore.catalog.dir" = 'file://{folder}/iceberg')"""
            )

    def on_postgres(self, statement):
        names = {"host": "PGHOST", "port": "PGPORT", "user": "PGUSER", "password": "PGPASSWORD"}
        settings = {key: self.variables[name] for key, name in names.items()}
        connection = psycopg2.connect(dbname="postgres", **settings)
        connection.autocommit = True
        connection.cursor().execute(statement)
        connection.close()

    def on_trino(self, statement):
        host, port, user = (self.variables["TRINO_" + name] for name in ("HOST", "PORT", "USER"))
        with trino.dbapi.connect(host=host, port=int(port), user=user) as connection:
            connection.cursor().execute(statement).fetchall()

    def enter(self):
        os.environ.update(self.variables)
        os.chdir(self.folder)

    def close(self):
        self.reload()
        os.chdir("/")
        if self.engine == "postgres":
            self.on_postgres(f"DROP DATABASE {self.name} WITH (FORCE)")
        if self.engine == "trino":
            self.on_trino(f"DROP CATALOG {self.name}")
        return {}


def serve(open_project, begin_request):
    """begin_request gives the list in which the tool's own messages will collect."""
    projects = {}

    def answer(action, folder, **arguments):
        if action == "open":
            projects[folder] = open_project(folder, **arguments)
            return {}
        projects[folder].enter()
        return getattr(projects[folder], action)(**arguments)

    gc.freeze()
    for line in sys.stdin:
        messages = begin_request()
        try:
            reply = answer(**json.loads(line))
        except Exception:
            reply = {"refusal": "\n".join([*messages, traceback.format_exc(limit=-4)])}
        print(json.dumps(reply), file=replies, flush=True)
