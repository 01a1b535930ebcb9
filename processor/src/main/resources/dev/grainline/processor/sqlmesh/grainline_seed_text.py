import csv
import io
import warnings

from sqlglot import exp
from sqlmesh import macro

# SQLMesh turns the numbers that it guessed back into text, and pandas warns with all the values.
warnings.filterwarnings(
    "ignore", "Setting an item of incompatible dtype", FutureWarning, r"sqlmesh\.core\.model\."
)


def _grainline_seed_records(content):
    """Each record that is not empty, with the number of its first line."""
    lines = io.StringIO(content.lstrip("\ufeff")).readlines()
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    reader = csv.reader(lines, strict=True)
    records, start = [], 1
    try:
        for cells in reader:
            if "\0" in "".join(cells):
                raise ValueError(f"line {start} holds a NUL character. Remove it.")
            if any(cells) and lines[start - 1].strip(" \t\n"):
                records.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {start} has a stray quote ({error}). Quote the whole cell, and double the"
            " quotes inside it."
        ) from None
    return records


def _grainline_seed_rows(content, columns):
    """The cells of the columns in each row, and the lines of the rows that end early."""
    (_, header), *records = _grainline_seed_records(content)
    places = [[at for at, name in enumerate(header) if name.lower() == c] for c in columns]
    for column, found in zip(columns, places):
        if not found:
            raise ValueError(f'the header has no column "{column}". Run `grainline check`.')
    # Only a comma at the end of every row is sure to be no comma inside a value.
    padded = len({len(cells) for _, cells in records}) == 1
    rows, short = [], []
    for line, cells in records:
        if len(cells) > len(header) and (any(cells[len(header) :]) or not padded):
            raise ValueError(
                f"line {line} has {len(cells)} cells, and the header {len(header)}. Put quotes"
                " around a value that holds a comma."
            )
        if len(cells) < len(header):
            short.append(line)
            cells = cells + [""] * (len(header) - len(cells))
        for column, found in zip(columns, places):
            if len({cells[at] for at in found}) > 1:
                raise ValueError(f'line {line} differs in the columns named "{column}". Rename one.')
        rows.append(tuple(cells[found[0]] or None for found in places))
    return rows, short


@macro()
def grainline_seed_text(evaluator, name: str):
    """Loads a seed again as plain text. SQLMesh turns 007 into 7, and drops surplus cells."""
    from sqlmesh.core.console import get_console

    if evaluator.runtime_stage not in ("creating", "evaluating"):
        return None
    model = evaluator.get_snapshot(name).model
    if not model.is_hydrated:
        return None
    file = model.kind.path.replace("../../", "", 1)
    columns = list(model.columns_to_types)
    try:
        rows, short = _grainline_seed_rows(model.seed.content, columns)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    if short:
        get_console().log_warning(
            f"{file}: {len(short)} of its rows, first that on line {short[0]}, have fewer cells than"
            " the header, so their last columns are NULL. Give every row all its commas."
        )
    table = exp.to_table(evaluator.this_model, dialect=evaluator.dialect)
    names = [exp.to_identifier(column, quoted=True) for column in columns]
    statements = [exp.delete(table, where=exp.true())]
    for start in range(0, len(rows), 1000):
        statements.append(exp.insert(exp.values(rows[start : start + 1000]), table, columns=names))
    return statements
