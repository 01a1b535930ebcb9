"""Fails unless the DuckDB files of SQLMesh and dbt have the same tables, columns, types and rows."""

import collections
import sys

import duckdb

# Each tool keeps some tables and columns for its own use.
COLUMNS = """
SELECT table_schema || '.' || table_name, list([column_name, data_type] ORDER BY ordinal_position)
FROM information_schema.columns
WHERE table_schema IN ('bronze', 'silver', 'gold')
  AND NOT regexp_matches(table_name, '__(checks|loaded)$') AND column_name <> '_present'
GROUP BY ALL
"""


def tables(path):
    with duckdb.connect(path, read_only=True) as database:
        found = {}
        for table, columns in database.sql(COLUMNS).fetchall():
            names = ", ".join(f'"{name}"' for name, _ in columns)
            rows = database.sql(f"SELECT {names} FROM {table}").fetchall()
            found[table] = (columns, collections.Counter(rows))
        return found


sqlmesh, dbt = map(tables, sys.argv[1:])
for table in sorted(sqlmesh | dbt):
    if sqlmesh.get(table) != dbt.get(table):
        sys.exit(f"{table} differs:\n  SQLMesh: {sqlmesh.get(table)}\n  dbt:     {dbt.get(table)}")
    print(f"  {table:28} {dbt[table][1].total():3} rows, equal")
print(f"All {len(dbt)} tables are equal.")
