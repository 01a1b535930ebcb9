"""Reads a source's columns in their declared types. SQLMesh imports this file with the project.

Only the engine knows a column's real type. Where that is the declared one, or fits into it, a query
runs as it is written, but for a cast in the select list. Otherwise it reads the source through a
SELECT that converts the column, in UTC, and fails over a value that would change.
"""

import functools
import re

import sqlglot
from sqlglot import exp
from sqlmesh import macro
from sqlmesh.core.dialect import normalize_model_name
from sqlmesh.core.model import SqlModel
from sqlmesh.core.model.definition import _Model
from sqlmesh.core.snapshot import to_table_mapping

# In this project's dialect, with holes for a value and a type.
_SQL = {}

_T = exp.DataType.Type
_BITS = {_T.TINYINT: 7, _T.UTINYINT: 8, _T.SMALLINT: 15, _T.USMALLINT: 16, _T.INT: 31}
_BITS.update({_T.UINT: 32, _T.BIGINT: 63, _T.UBIGINT: 64, _T.INT128: 127, _T.UINT128: 128})
_FAMILIES = {
    "whole": set(_BITS),
    "decimal": {_T.DECIMAL},
    "floating": {_T.FLOAT, _T.DOUBLE},
    "boolean": {_T.BOOLEAN},
    "uuid": {_T.UUID},
    "date": {_T.DATE},
    "local": {_T.TIMESTAMP, _T.TIMESTAMPNTZ, _T.TIMESTAMP_S, _T.TIMESTAMP_MS, _T.TIMESTAMP_NS},
    "zoned": {_T.TIMESTAMPTZ},
    "list": {_T.ARRAY},
    "json": {_T.JSON, _T.JSONB},
    "nested": {_T.MAP, _T.STRUCT, _T.VARBINARY},
}


@macro(metadata_only=True)
def grainline_source(evaluator, table, *columns, instants=None, wall_clocks=None):
    """States, for the code below, what the external model does not.

    columns: the types of a source that has no external model in this project
    instants: left as they are, so that an index serves; the query reads either kind of timestamp
    wall_clocks: times that have no zone, and so no place for an offset
    """
    return None


def _sql(name, value, type=""):
    return re.sub("<value>|<type>", lambda hole: value if hole[0] == "<value>" else type, _SQL[name])


def _family(type):
    """Any type that is not listed goes by its text."""
    return next((name for name, types in _FAMILIES.items() if type.this in types), "text")


def _sizes(type):
    return [int(size.name) for size in type.expressions if size.name.isdigit()]


def _digits(type):
    """How many an exact number can have before and after the point."""
    if type.this in _BITS:
        return len(str(2 ** _BITS[type.this])), 0
    precision, scale = (_sizes(type) + [0])[:2] if _sizes(type) else (2000, 1000)
    return precision - scale, scale


def _has_nanoseconds(type):
    return type.this == _T.TIMESTAMP_NS or max(_sizes(type), default=0) > 6


def _always_fits(real, declared, dialect):
    """The pairs of types between which no value changes, whatever the session's zone."""
    has, wants = _family(real), _family(declared)
    if wants == "json":
        return True
    if wants == "text":
        # Trino prints a timestamp in the zone that is stored with it.
        return has != "zoned" or dialect == "trino"
    if has == wants == "list":
        return _always_fits(real.expressions[0], declared.expressions[0], dialect)
    if has == wants == "whole":
        return _BITS[real.this] <= _BITS[declared.this]
    if has in ("whole", "decimal") and wants == "decimal":
        return all(ours <= theirs for ours, theirs in zip(_digits(real), _digits(declared)))
    if has == wants == "floating":
        return real.this == _T.FLOAT or declared.this == _T.DOUBLE
    return has == wants and not _has_nanoseconds(real)


def _text(value):
    return _sql("text", value)


def _rounded(number, declared, dialect):
    """The nearest value of an exact type, or NULL if the number is out of its range."""
    type = declared.sql(dialect)
    if dialect != "postgres":
        return f"TRY_CAST({number} AS {type})"
    whole, scale = _digits(declared)
    if declared.this in _BITS:
        least, most = -(2 ** _BITS[declared.this]), 2 ** _BITS[declared.this] - 1
    else:
        most = "0" + "9" * whole + "." + "9" * scale + "0"
        least = "-" + most
    return f"CASE WHEN {number} BETWEEN {least} AND {most} THEN CAST({number} AS {type}) END"


def _number(value, real, declared, dialect):
    has, type = _family(real), declared.sql(dialect)
    text = f"TRIM({_text(value)})"
    if has == "boolean":
        return f"CAST(CAST({value} AS INT) AS {type})"
    if _family(declared) == "floating":
        number = _sql("double" if declared.this == _T.DOUBLE else "float", text)
        fits = "TRUE"
        if has == "floating":
            fits = f"{value} IN (CAST({number} AS DOUBLE), {_sql('double', _text(number))})"
        elif has in ("whole", "decimal"):
            fits = f"{_sql('digits', _text(number))} = {_sql('digits', text)}"
        special = f"LOWER({text}) IN ('nan', 'inf', '-inf', 'infinity', '-infinity')"
        return f"CASE WHEN {special} THEN CAST({text} AS {type}) WHEN {fits} THEN {number} END"
    if has in ("whole", "decimal") or (has, _family(declared)) == ("floating", "whole"):
        number = _rounded(value, declared, dialect)
        return f"CASE WHEN {number} = {value} THEN {number} END"
    widest = "DECIMAL" if dialect == "postgres" else f"DECIMAL(38, {_digits(declared)[1]})"
    number = _rounded(_sql("exact", text, widest), declared, dialect)
    fits = f"{_sql('digits', _text(number))} = {_sql('digits', text)}"
    if has == "floating":
        # Trino prints a REAL with fewer digits than it has.
        fits += f" AND CAST({_text(number)} AS {real.sql(dialect)}) = {value}"
    return f"CASE WHEN {fits} THEN {number} END"


def _time(value, real, declared, is_wall_clock):
    has, wants = _family(real), _family(declared)
    if has in ("date", "local", "zoned"):
        micros = _sql("micros_zoned" if has == "zoned" else "micros", value)
        time = _sql("utc", micros) if has == "zoned" else micros
        time = f"CASE WHEN {micros} = {value} THEN {time} END" if _has_nanoseconds(real) else time
    else:
        # A date or a wall-clock time would lose an offset.
        time = _sql("wall_clock" if is_wall_clock or wants == "date" else "instant", _text(value))
    if wants == "date":
        return f"CASE WHEN CAST({time} AS DATE) = {time} THEN CAST({time} AS DATE) END"
    return _sql("zoned", time) if wants == "zoned" else time


def _unchanged(value, real, declared, dialect, is_wall_clock):
    """The value in the declared type, or NULL if it would be another there."""
    has, wants = _family(real), _family(declared)
    if wants in ("whole", "decimal", "floating"):
        return _number(value, real, declared, dialect)
    if wants in ("date", "local", "zoned"):
        return _time(value, real, declared, is_wall_clock)
    if wants == "text":
        return f"{_text(_sql('utc', value))} || '+00'"
    if wants == "boolean" and has in ("whole", "decimal", "floating"):
        return f"CASE WHEN {value} IN (0, 1) THEN {value} = 1 END"
    return _sql(wants, f"TRIM({_text(value)})")


def _failure(place, value, real, declared, dialect):
    """Fails the query, unless the value is NULL."""
    type = declared.sql(dialect)
    head = exp.Literal.string(f"{place} is {real.sql(dialect)}, and its value ").sql(dialect)
    tail = f"' would change as the declared {type}. Declare another type, or mend the value.'"
    unprintable = _family(real) in ("list", "nested") and dialect == "trino"
    shown = f"CASE WHEN {value} IS NOT NULL THEN '...' END" if unprintable else _text(value)
    return _sql("fail", f"{head} || {shown} || {tail}", type)


def _converted(place, value, real, declared, dialect, is_wall_clock):
    if _family(declared) == "list":
        if _family(real) != "list":
            real = exp.DataType.build("ARRAY<TEXT>")
            value = f"CAST({value} AS {real.sql(dialect)})"
        item, element = real.expressions[0], declared.expressions[0]
        if _always_fits(item, element, dialect):
            return value
        each = _converted(place, _SQL["item"], item, element, dialect, is_wall_clock)
        return _sql("each", value, each)
    failure = _failure(place, value, real, declared, dialect)
    if _family(real) in ("list", "nested"):
        return failure
    return f"COALESCE({_unchanged(value, real, declared, dialect, is_wall_clock)}, {failure})"


def _real_types(adapter, table):
    if adapter.dialect == "postgres":
        return adapter.columns(table)
    types = {}
    for name, type, *_ in adapter.fetchall(exp.Describe(this=table.copy(), kind="TABLE")):
        try:
            types[name] = exp.DataType.build(type, dialect=adapter.dialect, udt=True)
        except sqlglot.errors.SqlglotError:
            types[name] = exp.DataType.build("TEXT")
    return types


def _key(name, dialect):
    return name if dialect == "postgres" else name.lower()


def _in_users_subquery(column, select):
    """There, a name without a table may be the subquery's own."""
    inner = column.parent_select
    while inner is not select:
        table = inner.args.get("from_") or inner.args.get("from")
        if table and not table.this.alias_or_name.startswith("_gl_"):
            return True
        inner = inner.parent_select
    return False


def _cast_selected(use, real, declared, dialect):
    """Gives the columns that a mapping selects their declared types and names."""
    select = use.parent_select
    if select is None or select.find_ancestor(exp.Subquery, exp.Exists, exp.Array):
        return
    real = {_key(name, dialect): (name, type) for name, type in real.items()}
    for item in list(select.expressions):
        for column in list(item.find_all(exp.Column)):
            key = _key(column.name, dialect)
            ours = column.table == use.alias_or_name or not (column.table or select.args.get("joins"))
            if not ours or key not in declared or key not in real:
                continue
            if not column.table and _in_users_subquery(column, select):
                continue
            name, type = real[key]
            value = column.copy()
            if type.sql(dialect) != declared[key].sql(dialect):
                value = exp.Cast(this=value, to=declared[key].copy())
            if value != column or name != column.name:
                column.replace(exp.alias_(value, column.this.copy()) if column is item else value)


def _projections(adapter, table, real_types, source, declared, marks):
    """All the table's columns, or None if none needs converting."""
    dialect, columns, converts = adapter.dialect, [], False
    for name, real in real_types.items():
        value = sql = exp.to_identifier(name, quoted=True).sql(dialect)
        key = _key(name, dialect)
        place, wanted = f"{source}.{name}", declared.get(key)
        is_timestamp = _family(real) in ("local", "zoned") and not _has_nanoseconds(real)
        if wanted and is_timestamp and marks.get(key) == "instants":
            # DuckDB would read an infinite time as NULL. The other engines fail, or have none.
            infinite = f"{value} IN ('infinity', '-infinity')"
            probe = f"SELECT 1 FROM {table.sql(dialect)} WHERE {infinite} LIMIT 1"
            if dialect == "duckdb" and adapter.fetchall(probe):
                instant = exp.DataType.build("Instant", udt=True)
                failure = _failure(place, value, real, instant, dialect)
                sql = f"CASE WHEN {infinite} THEN {failure} ELSE {value} END"
        elif wanted and not _always_fits(real, wanted, dialect):
            sql = _converted(place, value, real, wanted, dialect, marks.get(key) == "wall_clocks")
        converts = converts or sql != value
        columns.append(f"{sql} AS {value}")
    return columns if converts else None


def _sources(model, snapshots):
    """By name, each source's declared types, and the argument that lists each marked column."""
    models = [model, *(snapshot.model for snapshot in snapshots.values() if snapshot.is_model)]
    found = {
        source.fqn: (dict(source.columns_to_types), {})
        for source in models
        if source.kind.is_external and "grainline" in source.tags
    }
    for statement in [] if model.kind.is_external else model.pre_statements:
        if statement.name == "grainline_source":
            table, *arguments = statement.this.expressions
            name = normalize_model_name(table, model.default_catalog, model.dialect)
            types, marks = found.setdefault(name, ({}, {}))
            for argument in arguments:
                for column in argument.find_all(exp.Column):
                    key = _key(column.name, model.dialect)
                    if isinstance(argument, exp.Cast):
                        types[key] = argument.to
                    else:
                        marks[key] = argument.this.name
    return found


def _read_through(query, use, columns, dialect):
    outer = {key: use.args.pop(key, None) for key in ("alias", "joins", "pivots")}
    outer["alias"] = outer["alias"] or exp.TableAlias(this=use.this.copy())
    select = sqlglot.parse_one("SELECT " + ", ".join(columns), dialect=dialect).from_(use.copy())
    use.replace(exp.Subquery(this=select, **outer))
    for column in query.find_all(exp.Column):
        if (column.db, column.table) == (use.db, use.name):
            column.set("db", None)
            column.set("catalog", None)


def _in_declared_types(model, query, options, is_query):
    adapter, snapshots = options.get("engine_adapter"), options.get("snapshots") or {}
    if not adapter or not query or "grainline" not in model.tags:
        return query
    query = query.copy()
    # A column that the query does not name cannot bend a row.
    named = {identifier.name.lower() for identifier in query.find_all(exp.Identifier)}
    physical = to_table_mapping(snapshots.values(), options.get("deployability_index"))
    tables = list(query.find_all(exp.Table))
    for name, (types, marks) in _sources(model, snapshots).items():
        place = exp.to_table(physical.get(name, name), dialect=model.dialect)
        uses = [
            table
            for table in tables
            if (table.db, table.name) == (place.db, place.name) and table.catalog in ("", place.catalog)
        ]
        types = {column: type for column, type in types.items() if column.lower() in named}
        if uses and types:
            source = exp.to_table(name, dialect=model.dialect)
            table = exp.table_(place.name, place.db, place.catalog or None, quoted=True)
            real = _real_types(adapter, table)
            columns = _projections(adapter, table, real, f"{source.db}.{source.name}", types, marks)
            # The query reads instants and JSON in whatever type they have.
            exact = {
                column: type
                for column, type in types.items()
                if marks.get(column) != "instants" and _family(type) != "json"
            }
            for use in uses:
                if is_query:
                    _cast_selected(use, real, exact, adapter.dialect)
                if columns:
                    _read_through(query, use, columns, adapter.dialect)
    return query


def _wrap(owner, method):
    current = getattr(owner, method)
    render = getattr(current, "without_grainline", current)

    @functools.wraps(render)
    def wrapper(model, *arguments, **options):
        query = render(model, *arguments, **options)
        return _in_declared_types(model, query, options, method == "render_query")

    wrapper.without_grainline = render
    setattr(owner, method, wrapper)


_wrap(SqlModel, "render_query")
_wrap(_Model, "render_audit_query")
