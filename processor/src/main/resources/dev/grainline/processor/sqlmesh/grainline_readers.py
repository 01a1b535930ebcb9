import re

from sqlglot import exp
from sqlmesh import macro


@macro()
def grainline_csv(evaluator, path, *columns, **options):
    """The rows of CSV files as text. A column is given as 'form:name'."""
    return grainline_rows(GRAINLINE_CSV, path, columns, options)


@macro()
def grainline_json(evaluator, path, *columns):
    """The same for JSON files."""
    return grainline_rows(GRAINLINE_JSON, path, columns, {})


@macro()
def grainline_parquet(evaluator, path, *columns):
    """The same for Parquet files."""
    return grainline_rows(GRAINLINE_PARQUET, path, columns, {})


def grainline_rows(reader, path, columns, options):
    """Fills in the reader's part `query`. A part starts at a line `-- name`, and ${name} stands for it."""
    pieces = re.split(r"(?m)^-- (\w+).*\n", reader)
    parts = {name: text.strip() for name, text in zip(pieces[1::2], pieces[2::2])}

    def fill(text, values):
        return re.sub(r"\$\{(?:(each|any):)?(\w+)}", lambda hole: filled(*hole.groups(), values), text)

    def filled(repeat, part, values):
        if not repeat:
            return values[part] if part in values else fill(parts[part], values)
        texts = []
        for n, column in enumerate(columns, 1):
            form, name = column.name.split(":", 1)
            alias, literal = exp.to_identifier(name, quoted=True), exp.Literal.string(name)
            own = {"n": str(n), "alias": alias.sql("duckdb"), "name": literal.sql("duckdb")}
            special = f"{part}_{form}"
            texts.append(filled(None, special if special in parts else part, {**values, **own}))
        return (",\n  " if repeat == "each" else " OR ").join(texts)

    given = {name: value.sql("duckdb") for name, value in {**options, "path": path}.items()}
    # As a string the SQL reaches DuckDB as it is written, and SQLMesh need not parse it to load the model.
    query = exp.Anonymous(this="QUERY", expressions=[exp.Literal.string(fill(parts["query"], given))])
    return exp.select("*").from_(exp.Table(this=query))
