"""A model's audits as rules. Those that no annotation says become queries."""

import functools

import survey_macros as macros
from sqlglot import exp
from sqlmesh.core.audit.builtin import BUILT_IN_AUDITS
from survey_text import Obstacle

_rendered = {}


def rules(project, model, notes, is_implied=lambda audit, arguments, model: False):
    # The audits of model_defaults reach a generated model by themselves.
    shared = len(project.defaults.audits or [])
    found = []
    for audit, arguments in model.audits_with_args[shared:]:
        blocking = arguments.pop("blocking", None)
        about = {"name": audit.name.removesuffix("_non_blocking")}
        about["blocking"] = audit.blocking if blocking is None else blocking == exp.true()
        if audit.skip:
            notes.append(f"Its audit {audit.name} was skipped, and is left out.")
        elif not is_implied(audit, arguments, model):
            builtin = audit.name in BUILT_IN_AUDITS and audit.name not in model.audit_definitions
            simple = builtin and _simple(about["name"], arguments, model, project.dialect)
            query = _shared_query if builtin and not any(map(macros.used, arguments.values())) else _query
            found += [{**about, **rule} for rule in simple or [query(project, model, audit, arguments)]]
    return found


def _items(value):
    value = value.unnest()
    return value.expressions if isinstance(value, (exp.Tuple, exp.Array)) else [value]


def _literal(value):
    if isinstance(value, exp.Neg) and value.this.is_number:
        return "-" + value.this.name
    return value.name if isinstance(value, exp.Literal) else None


def _simple(name, arguments, model, dialect):
    """The rules for a built-in audit of the model's own columns, if annotations can say it."""
    subject = _items(arguments.get("columns") or arguments.get("column") or exp.null())
    rest = set(arguments) - {"columns", "column"}
    if any(macros.used(value) for value in arguments.values()):
        return None
    if name == "forall" and rest == {"criteria"}:
        tests = _items(arguments["criteria"])
        if not any(column.name in model.managed_columns for test in tests for column in test.find_all(exp.Column)):
            return [{"form": "CHECK", "sql": test.sql(dialect)} for test in tests]
    if not all(isinstance(each, exp.Column) and each.name not in model.managed_columns for each in subject):
        return None
    columns, first = [each.name for each in subject], subject[0]
    if name in ("not_null", "unique_values") and not rest:
        return [{"form": "NOT_NULL" if name == "not_null" else "UNIQUE", "columns": [column]} for column in columns]
    if name == "unique_combination_of_columns" and not rest:
        return [{"form": "UNIQUE", "columns": columns}]
    if name == "accepted_values" and rest == {"is_in"}:
        values = _items(arguments["is_in"])
        if None not in map(_literal, values):
            test = first.isin(*values).sql(dialect)
            return [{"form": "ONE_OF", "columns": columns, "values": list(map(_literal, values)), "sql": test}]
    if name in ("accepted_range", "string_length_between") and rest and rest <= {"min_v", "max_v"}:
        value = first if name == "accepted_range" else exp.Length(this=first.copy())
        bounds = {key[:3]: arguments[key] for key in sorted(rest, reverse=True)}
        if None not in map(_literal, bounds.values()):
            test = exp.and_(*(value >= bound if key == "min" else value <= bound for key, bound in bounds.items()))
            form = "RANGE" if name == "accepted_range" else "LENGTH"
            return [{"form": form, "columns": columns, "sql": test.sql(dialect), **{key: _literal(bound) for key, bound in bounds.items()}}]
    return None


def _shared_query(project, model, audit, arguments):
    """A built-in audit with plain arguments says the same of every model, and to render it is slow."""
    key = (audit.name, *((name, value.sql(project.dialect)) for name, value in arguments.items()))
    if key not in _rendered:
        _rendered[key] = _query(project, model, audit, arguments)
    return _rendered[key]


def _query(project, model, audit, arguments):
    if (audit.dialect or model.dialect) == project.dialect and all(map(macros.is_moment, macros.used(audit.query))):
        return {"form": "QUERY", "sql": macros.printed(audit.query, project)}
    sql = macros.expanded(functools.partial(_render, model, audit, arguments), project, model)
    if not sql:
        raise Obstacle(f"only a run can expand the macros of its audit {audit.name}")
    return {"form": "QUERY", "sql": sql}


def _render(model, audit, arguments, **options):
    # With a time column, SQLMesh would put a filter round the table. A record's audit gets its own.
    whole = model.copy(update={"kind": _Timeless(model.kind)})
    return whole.render_audit_query(audit, **options, **{key: value.copy() for key, value in arguments.items()})


class _Timeless:
    time_column = None

    def __init__(self, kind):
        self.only_execution_time = kind.only_execution_time
