"""Names the column in the failure of a built-in audit. SQLMesh imports this file with the project.

One not_null audit covers all the required columns of a model, so that a run which passes scans the
table once. When it fails, this counts the rows of each column.
"""

import functools

from sqlglot import exp
from sqlmesh.core.snapshot import SnapshotEvaluator


def _named(result, columns, **changes):
    name = f"{result.audit.name}({', '.join(column.name for column in columns)})"
    audit = result.audit.model_copy(update={"name": name})
    return result.model_copy(update={"audit": audit, **changes})


def _by_column(adapter, result):
    listed = result.audit_args.get("columns") or result.audit_args.get("column")
    if not result.count or not listed:
        return [result]
    columns = list(listed.find_all(exp.Column, bfs=False))
    splits = result.audit.name.startswith("not_null") and list(result.audit_args) == ["columns"]
    if not splits or len(columns) < 2:
        return [_named(result, columns)]
    found = []
    for column in columns:
        query = result.query.where(column.is_(exp.null()), append=False)
        counting = exp.select("COUNT(*)").from_(query.subquery("audit"))
        count = adapter.fetchone(counting, quote_identifiers=True)[0]
        if count:
            arguments = {"columns": exp.Tuple(expressions=[column.copy()])}
            found.append(_named(result, [column], audit_args=arguments, count=count, query=query))
    # The rows of a view can have changed since, and the failure must stand.
    return found or [_named(result, columns)]


def _with_columns(audit):
    @functools.wraps(audit)
    def wrapper(evaluator, snapshot, **options):
        results = audit(evaluator, snapshot, **options)
        if "grainline" not in snapshot.node.tags:
            return results
        adapter = evaluator.get_adapter(snapshot.model_gateway)
        return [part for result in results for part in _by_column(adapter, result)]

    wrapper.without_grainline = audit
    return wrapper


_audit = SnapshotEvaluator.audit
SnapshotEvaluator.audit = _with_columns(getattr(_audit, "without_grainline", _audit))
