"""Drives SQLMesh for the Java tests."""

import copy
import functools
import inspect
import json
import logging
import os
import re
import unittest.mock
import warnings

import harness  # First, since it keeps the libraries from printing.

import duckdb
from sqlglot import exp
from sqlmesh import Context
from sqlmesh.core import context_diff
from sqlmesh.core.config import DuckDBConnectionConfig
from sqlmesh.core.console import NoopConsole, set_console
from sqlmesh.core.engine_adapter import EngineAdapter, TrinoEngineAdapter
from sqlmesh.core.notification_target import NotificationEvent, NotificationTargetManager
from sqlmesh.core.snapshot import definition
from sqlmesh.utils import metaprogramming
from sqlmesh.utils.errors import NodeAuditsErrors, PlanError


class Report(NoopConsole):
    """Collects what SQLMesh reports during one request."""

    def reset(self):
        self.audits, self.failed, self.errors, self.messages = [], [], {}, []
        self.notes = []

    def log_failed_models(self, errors):
        for error in errors:
            if isinstance(error.__cause__, NodeAuditsErrors):
                self.failed += error.__cause__.errors
            else:
                self.errors[short(error.node.snapshot_name)] = str(error.__cause__)

    def log_error(self, message, *args, **kwargs):
        self.messages.append(message)

    def log_warning(self, message, *args, **kwargs):
        self.notes.append(message)

    def show_linter_violations(self, violations, model, is_error=False):
        self.messages += [f"{model.name}: {violation}" for violation in violations]

    def outcome(self):
        warned = [audit for audit in self.audits if audit not in self.failed]
        found = {"failed": counts(self.failed), "warned": counts(warned)}
        return {**found, "errors": self.errors, "notes": self.notes}


def counts(audits):
    found = {}
    for audit in audits:
        of_model = found.setdefault(short(audit.model.fqn), {})
        of_model[audit.audit_name] = of_model.get(audit.audit_name, 0) + audit.count
    return found


def short(name):
    return ".".join(name.replace('"', "").split(".")[-2:])


def notify(manager, event, *args, **kwargs):
    if event == NotificationEvent.AUDIT_FAILURE:
        report.audits.append(args[0])


def execute(adapter, sql, *args, execute=EngineAdapter._execute, **kwargs):
    is_write = re.match(r"(/\*.*?\*/ )?(CREATE|UPDATE|INSERT|DELETE|DROP) ", sql)
    if is_write and not re.search(r"\bsqlmesh\b", sql):  # That schema holds its state.
        executed.append(sql)
    if '"audit"' in sql:
        audited.append(sql)
    try:
        return execute(adapter, sql, *args, **kwargs)
    finally:
        forget_columns(sql)


def columns(adapter, table, *args, columns=TrinoEngineAdapter.columns, **kwargs):
    """Trino takes as long over a DESCRIBE as over an audit, and gets one for each."""
    table = exp.to_table(table)
    key = (table.name, table.sql(), *args, *kwargs.items())
    found = described.get(key) or columns(adapter, table, *args, **kwargs)
    described[key] = found
    return {name: type.copy() for name, type in found.items()}


def forget_columns(sql):
    head = re.sub(r"^/\*.*?\*/ ", "", sql).partition(" SELECT ")[0]
    if not head.startswith(("SELECT ", "DESCRIBE ")):
        only_its_target = head.startswith(("CREATE ", "INSERT ", "DELETE ", "COMMENT "))
        for key in list(described):
            if not only_its_target or key[0].lower() in head.lower().replace('""', '"'):
                described.pop(key, None)


class Project(harness.Database):
    def __init__(self, folder, engine, variables):
        super().__init__(folder, engine, variables)
        self.context, self.paths = None, [folder]
        executed.clear()

    def connected(self):
        self.context = self.context or Context(paths=self.paths, load=False)
        return self.context

    def use(self, paths):
        self.paths = [os.path.join(self.folder, path) for path in paths]
        return self.reload()

    def reload(self):
        """Forgets the files, as a new sqlmesh command would."""
        if self.context:
            self.context.close()
            self.context.engine_adapter.close()
            self.context = None
        # SQLMesh would give the next project with a db.duckdb this one's connection and catalogs.
        DuckDBConnectionConfig._data_file_to_adapter.clear()
        return {}

    def load_as(self, version):
        with unittest.mock.patch("sqlmesh.__version__", version):
            self.connected().load()
        return {}

    def unit_tests(self):
        context = self.connected()
        context.load()
        result = context.test()
        assert result.wasSuccessful(), result.errors + result.failures
        return {"summary": f"{result.testsRun} passed on {context.test_connection_config.type_}"}

    def connection_with(self, variables):
        with unittest.mock.patch.dict(os.environ, variables):
            return json.loads(Context(paths=self.paths, load=False).connection_config.json())

    def writes(self):
        """The statements by which SQLMesh has changed the models' tables since the last call."""
        statements, executed[:] = list(executed), []
        return {"statements": statements}

    def audits(self):
        """The queries of the audits that have run since the last call."""
        statements, audited[:] = list(audited), []
        return {"statements": statements}

    def format(self):
        self.connected().load().format()
        return {}

    def clean(self):
        self.connected().clear_caches()
        return {}

    def create_external_models(self):
        self.connected().create_external_models()
        return {}

    def plan(self, environment, time, apply, allowed=None, **flags):
        context = self.connected()
        context.load()
        plan = context.plan_builder(
            environment, execution_time=time, skip_tests=True, allow_destructive_models=allowed, **flags
        ).build()
        changes = {short(id.name): "ADDED" for id in plan.context_diff.added}
        changes.update({short(id.name): "REMOVED" for id in plan.context_diff.removed_snapshots})
        for name, (snapshot, _) in plan.context_diff.modified_snapshots.items():
            changes[short(name)] = plan.snapshots[snapshot.snapshot_id].change_category.name
        backfills = sorted({short(missing.snapshot_id.name) for missing in plan.missing_intervals})
        if apply:
            try:
                context.apply(plan)
            except PlanError:
                if not (report.failed or report.errors):
                    raise
        return {**report.outcome(), "changes": changes, "backfills": backfills}

    def run(self, time):
        context = self.connected()
        context.run(execution_time=time, end=time, skip_janitor=True)
        return {**report.outcome(), "changes": {}, "backfills": []}

    def evaluate(self, model):
        """Runs the query of a model that reads only sources, as a plan would."""
        context = self.connected()
        if not context._loaded:
            self.snapshots = context.load().snapshots
        adapter = context.engine_adapter
        query = context.get_model(model).render_query(snapshots=self.snapshots, engine_adapter=adapter)
        return self.sql(query.sql(adapter.dialect))

    def sql(self, statement):
        """Goes straight to the engine, so that SQLMesh cannot rewrite it."""
        adapter = self.connected().engine_adapter
        cursor = adapter.cursor
        try:
            cursor.execute(statement)
            rows = cursor.fetchall() if cursor.description or self.engine == "trino" else []
        finally:
            if self.engine == "postgres":
                adapter.connection.commit()
        return {"rows": [[harness.cell(value) for value in row] for row in rows]}


def save_time():
    """Spares SQLMesh work that changes no result. The examples run it without any of this."""

    def remembering(function):
        remembered = functools.cache(function)
        return lambda name, *args, **kwargs: (remembered if type(name) is str else function)(
            name, *args, **kwargs
        )

    # Each query would parse the name of every table of the project again.
    exp.builders.normalize_table_name = remembering(exp.builders.normalize_table_name)
    definition.table_name = remembering(definition.table_name)
    # Each plan would list the files of all packages, and each query compile its macros.
    metadata = context_diff.metadata
    metadata.packages_distributions = functools.cache(metadata.packages_distributions)
    compiled = functools.cache(lambda source: compile(source, "<string>", "exec"))
    metaprogramming.exec = lambda source, names: exec(compiled(source), names)
    # Only the analytics ask, and they are off.
    inspect.stack = functools.partial(inspect.stack, 0)
    # On a few rows, a second thread only spins.
    connect = duckdb.connect
    duckdb.connect = lambda *args, config=None, **kwargs: connect(
        *args, config={"threads": 1, **(config or {})}, **kwargs
    )
    exp.Expression.copy = copy_of
    TrinoEngineAdapter.columns = columns


def copy_of(node):
    """SQLGlot's copy of a tree, without the bookkeeping."""
    root = object.__new__(type(node))
    root.parent = root.arg_key = root.index = None
    pending = [(node, root)]
    for old, new in pending:
        new.comments = old.comments if old.comments is None else list(old.comments)
        new._type = old._type if old._type is None else copy_of(old._type)
        new._meta = meta = old._meta
        if meta is not None:
            plain = PLAIN.issuperset(map(type, meta.values()))
            new._meta = dict(meta) if plain else copy.deepcopy(meta)
        new._hash = None
        new.args = args = dict(old.args)
        for key, value in old.args.items():
            if type(value) in PLAIN:
                continue
            if isinstance(value, exp.Expr):
                args[key] = child = object.__new__(type(value))
                child.parent, child.arg_key, child.index = new, key, None
                pending.append((value, child))
            elif type(value) is list:
                args[key] = items = list(value)
                for index, item in enumerate(value):
                    if isinstance(item, exp.Expr):
                        items[index] = child = object.__new__(type(item))
                        child.parent, child.arg_key, child.index = new, key, index
                        pending.append((item, child))
    return root


def forget_request():
    report.reset()
    described.clear()
    return report.messages


PLAIN = {str, int, bool, type(None)}
executed = []
audited = []
described = {}
EngineAdapter._execute = execute
report = Report()
set_console(report)
NotificationTargetManager.notify = notify
logging.disable(logging.CRITICAL)

warnings.simplefilter("ignore", FutureWarning)
warnings.filterwarnings("ignore", "The argument .infer_datetime_format")
save_time()
harness.serve(Project, forget_request)
