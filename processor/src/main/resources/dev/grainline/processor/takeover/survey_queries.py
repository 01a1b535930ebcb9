"""The ways in which a record can give a model's rows, the best first."""

import functools


import survey_macros as macros
from sqlglot import exp
from sqlmesh.core import constants
from sqlmesh.core import dialect as d
from survey_generated import with_text_casts
from survey_text import Obstacle, stored_values

# Grainline checks these as they are written.
_FORMULAS = {"@safe_add", "@safe_sub", "@safe_div", "@and", "@or", "@generate_surrogate_key", "@haversine_distance"}
_OF_A_RUN = {"@gateway", "@runtime_stage", "@this_env"}


def queries(project, model, file, definition, notes):
    query, used = model.query, macros.used(model.query)
    values = stored_values(model, constants.SQLMESH_VARS)
    variables = {name: _text(value) for name, value in values.items() if _text(value) and name not in file.local}
    unknown = sorted(name for name, nodes in used.items() if not _is_understood(name, nodes, model, variables))
    varying = ", ".join(name for name in sorted(used) if not macros.is_moment(name))

    def render(**options):
        return with_text_casts(project, model, model.render_query(**options))

    if not varying:
        plain = macros.printed(query, project)
    else:
        plain = None if _OF_A_RUN & set(used) else macros.expanded(render, project, model)
    if definition.get("observedAt") and plain and macros.INTERVAL.search(plain):
        plain, unknown = _of_all_snapshots(plain, definition["observedAt"], project), ["the interval"]
        notes.append("It now takes every snapshot that its input has, where it took one interval's.")
    written = None if "Jinja" in used or "the interval" in unknown else file.query
    if definition["key"] and macros.INTERVAL.search((plain or written or "").lower()):
        raise Obstacle("it reads one interval at a time, and a record of its kind reads its whole input")
    if not plain and not written:
        raise Obstacle("only a run can expand its Jinja")
    ways = [{"sql": written, "checked": True, "variables": variables}] if not unknown else []
    if plain:
        note = f"Its macros and variables were expanded, and no longer vary: {varying}." if varying else None
        fixed = sorted(values) if varying else []
        ways += [{"sql": plain, "checked": checked, "note": note, "fixed": fixed} for checked in (True, False)]
    if written and (not plain or not unknown):
        why = None if plain else f"Only a run can expand its macros, so its SQL is not checked: {varying}."
        # As it is written comes before what is printed, if neither can be checked.
        ways.insert(len(ways) - bool(plain), {"sql": file.portable(written, "its query"), "checked": False, "note": why})
    tree = query if not used else None
    if definition.get("observedAt") and plain and not varying:
        tree = d.parse_one(plain, dialect=project.dialect)
    groups = isinstance(query, exp.Select) and bool(query.args.get("group"))
    # Unit tests run on DuckDB, which cannot run what a mapping says on another engine.
    is_translated = project.dialect != "duckdb" and project.parts(model.fqn) in [test["model"] for test in project.tests]
    return {"queries": ways, "mapping": None if is_translated else _mapping(tree, project), "groups": groups}


def _text(value):
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, (str, int, float)) else None


def _is_understood(name, nodes, model, variables):
    if macros.is_moment(name) or name in _OF_A_RUN - {"@this_env"}:
        return True
    if name == "@var":
        return all(node.this.expressions[0].name.lower() in variables for node in nodes)
    if name in _FORMULAS:
        # Grainline puts brackets round a call, and SQLMesh does not.
        divisors = [node for node in nodes if isinstance(node.parent, exp.Binary) and node.arg_key == "expression"]
        rebinds = name == "@safe_div" and any(not isinstance(node.parent, (exp.Predicate, exp.Add, exp.Sub)) for node in divisors)
        return name[1:] not in model.python_env and not rebinds
    return name[1:] in variables and all(isinstance(node, d.MacroVar) for node in nodes)


def _of_all_snapshots(sql, time, project):
    """The query without its filter by the interval, if each row depends on its own snapshot alone."""
    query = d.parse_one(sql, dialect=project.dialect)
    where = query.args.get("where")
    selected = {item.alias_or_name: item.unalias() for item in query.selects}.get(time, exp.column(time))
    if not where or query.find(exp.AggFunc, exp.Window, exp.Limit, exp.Distinct, exp.Group):
        return sql
    for test in list(where.this.flatten() if isinstance(where.this, exp.And) else [where.this]):
        bounds = [test.args.get(side) for side in ("low", "high")] if isinstance(test, exp.Between) else []
        names = [bound.name.lower().partition("_")[0] for bound in bounds if isinstance(bound, d.MacroVar)]
        if names == ["start", "end"] and test.this.name == (selected.find(exp.Column) or selected).name:
            if test is where.this:
                where.pop()
            else:
                test.parent.replace(test.parent.left if test is test.parent.right else test.parent.right)
    return macros.printed(query, project)


def _mapping(query, project):
    """For a query that only renames and casts the columns of one table."""
    clauses = {key for key, value in query.args.items() if value} if isinstance(query, exp.Select) else set()
    source = clauses - {"expressions"}
    table = query.args[source.pop()].this if source in ({"from"}, {"from_"}) else None
    if not isinstance(table, exp.Table) or not table.db or table.alias_column_names:
        return None
    if {key for key, value in table.args.items() if value} - {"this", "db", "catalog", "alias"}:
        return None
    columns = {}
    for item in query.expressions:
        value = item.unalias()
        read = value.this if type(value) is exp.Cast else value
        if isinstance(item, exp.Star) and not any(item.args.values()) and len(query.expressions) == 1:
            break
        if not isinstance(read, exp.Column) or read.is_star or read.table not in ("", table.alias_or_name):
            return None
        cast = None if read is value else _cast(read.this, value.to, project.dialect)
        columns[item.output_name.lower()] = {"column": read.name.lower(), "cast": cast}
    name = exp.table_(table.this, table.args["db"], table.args.get("catalog"))
    return {"input": project.parts(name), "columns": columns}


@functools.cache
def _cast(name, type, dialect):
    return exp.Cast(this=exp.column(name), to=type.copy()).sql(dialect, comments=False)
