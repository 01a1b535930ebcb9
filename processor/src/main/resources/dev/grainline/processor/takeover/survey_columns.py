"""The columns of each table. SQLMesh's own inference is the last resort, since it has gaps."""

import functools
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlmesh.utils import type_is_known

_LISTING = {
    "duckdb": "SELECT database_name, schema_name, table_name, column_name, data_type"
    " FROM duckdb_columns() WHERE schema_name NOT LIKE 'sqlmesh%' ORDER BY column_index",
    "postgres": "SELECT current_database(), nspname, relname, attname, format_type(atttypid, atttypmod)"
    " FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace"
    " WHERE attnum > 0 AND NOT attisdropped AND nspname !~ '^(sqlmesh|pg_)' ORDER BY attnum",
    "trino": "SELECT table_catalog, table_schema, table_name, column_name, data_type"
    " FROM information_schema.columns WHERE table_schema NOT LIKE 'sqlmesh%' ORDER BY ordinal_position",
}


class Columns:
    def __init__(self, context, dialect, notes):
        self.context, self.dialect = context, dialect
        self.tables, self.scratch = {}, None
        try:
            for catalog, schema, table, column, type in self._fetch(_LISTING[dialect]):
                self.tables.setdefault((catalog, schema, table), {})[column] = self._spelled(type)
        except Exception as error:
            notes.append(f"The database could not be read, so SQLMesh's inference gave the column types: {error}")

    def _fetch(self, query):
        connection = self.context.connection_config
        if connection.type_ == "duckdb":
            files = [connection.database, *(connection.catalogs or {}).values()]
            # To connect would create them.
            if not all(Path(file).exists() for file in files if isinstance(file, str) and file != ":memory:"):
                return []
        cursor = self.context.engine_adapter.cursor
        cursor.execute(query)
        return cursor.fetchall()

    @functools.cache
    def _parsed(self, type):
        try:
            return exp.DataType.build(type, dialect=self.dialect, udt=True)
        except sqlglot.errors.SqlglotError:
            return None

    @functools.cache
    def _spelled(self, type):
        """As SQLGlot prints it, so that one type has one name."""
        return self._parsed(type).sql(self.dialect) if self._parsed(type) else type

    def _in_database(self, name):
        table = exp.to_table(name, dialect=self.dialect)
        return self.tables.get((table.catalog, table.db, table.name), {})

    def stored(self, name, descriptions, types=None):
        return [
            {"name": column, "type": type, "description": descriptions.get(column, "")}
            for column, type in (types or self._in_database(name)).items()
        ]

    @functools.cache
    def _printed(self, type):
        return type.sql(self.dialect) if type_is_known(type) else None

    def _inferred(self, model):
        return {column: self._printed(type) for column, type in (model.columns_to_types or {}).items()}

    def _types(self, model):
        inferred, stored = self._inferred(model), self._in_database(model.fqn)
        is_whole = inferred and None not in inferred.values()
        if (model.kind.is_external and is_whole) or (inferred and set(stored) != set(inferred)):
            return inferred if is_whole else self._bound(model) or inferred
        return {column: stored[column] for column in inferred or stored} or self._bound(model)

    def of(self, model):
        return self.stored(model.fqn, model.column_descriptions or {}, self._types(model))

    def texts_only_by_declaration(self, source):
        """Those that an external model calls text, and whose type in the database is another."""
        stored = self._in_database(source.fqn)
        return {column for column, type in self._inferred(source).items() if type == "TEXT" != stored.get(column, type)}

    def misread(self, model):
        """The columns to which SQLMesh gives another type than their table has. A plan compares with its own."""
        inferred, stored = model.columns_to_types or {}, self._in_database(model.fqn)
        if not all(map(type_is_known, inferred.values())):
            return []
        return [
            column
            for column, type in inferred.items()
            if column in stored and column not in model.managed_columns and type != self._parsed(stored[column])
        ]

    def _bound(self, model):
        """What DuckDB makes of the query, over empty tables. Nothing, if it cannot tell."""
        if self.dialect != "duckdb" or not model.is_sql:
            return {}
        import duckdb

        try:
            self.scratch = self.scratch or duckdb.connect(config={"enable_external_access": False})
            for name in model.depends_on:
                self._declare(name)
            query = model.render_query(needs_optimization=False).sql("duckdb")
            rows = self.scratch.execute(f"DESCRIBE {query}").fetchall()
            managed = {column: type.sql("duckdb") for column, type in model.managed_columns.items()}
            return {**{column: self._spelled(type) for column, type, *_ in rows}, **managed}
        except Exception:
            return {}

    @functools.cache
    def _declare(self, name):
        model = self.context.models.get(name)
        types = self._types(model) if model else self._in_database(name)
        table = exp.to_table(name, dialect="duckdb")
        columns = ", ".join(f"{exp.column(column, quoted=True).sql('duckdb')} {type}" for column, type in types.items())
        catalog, schema = (table.args[part].sql("duckdb") for part in ("catalog", "db"))
        self.scratch.execute(f"ATTACH IF NOT EXISTS ':memory:' AS {catalog}")
        self.scratch.execute(f"CREATE SCHEMA IF NOT EXISTS {catalog}.{schema}; CREATE TABLE {name} ({columns})")

    def earliest(self, model):
        """The time of a time-incremental model's first row, if it has one."""
        if not self._in_database(model.fqn):
            return None
        return self._fetch(f"SELECT min({model.time_column.column.sql(self.dialect)}) FROM {model.fqn}")[0][0]
