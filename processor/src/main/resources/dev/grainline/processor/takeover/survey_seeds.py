"""Compares a seed's text with what SQLMesh made of it, since a record converts the text itself."""

import csv
import io
import re
from pathlib import Path

from sqlglot import exp
from survey_text import Obstacle

_DATE = r"\d{4}-\d\d-\d\d"
_SPELLINGS = [
    (exp.DataType.INTEGER_TYPES, r"[+-]?\d+"),
    (exp.DataType.REAL_TYPES, r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"),
    ({exp.DataType.Type.BOOLEAN}, r"(?i)true|false|[01]"),
    ({exp.DataType.Type.DATE}, _DATE),
    (exp.DataType.TEMPORAL_TYPES, _DATE + r"([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?"),
    ({exp.DataType.Type.UUID}, r"[0-9a-fA-F-]{36}"),
    (exp.DataType.TEXT_TYPES, r"(?s).*"),
]


def seed(project, model, notes):
    settings = model.kind.csv_settings.dict() if model.kind.csv_settings else {}
    for name in sorted(set(settings) - {"na_values", "keep_default_na"}):
        raise Obstacle(f"its csv_settings has {name}, and a @Seed is plain CSV")
    path = (model._path.parent / model.seed_path).resolve()
    if not path.is_relative_to(Path.cwd().resolve()):
        raise Obstacle("its file lies outside the project")
    header, *rows = [row for row in csv.reader(io.StringIO(model.seed.content.lstrip("\ufeff"))) if row]
    header = [name.lower() for name in header]
    frames = list(model.render_seed())
    nulls = {}
    for column, type in model.columns_to_types.items():
        at = header.index(column.lower()) if column.lower() in header else None
        if at is None:
            raise Obstacle(f"the header of its file spells {column} in another way")
        texts = [row[at] if at < len(row) else "" for row in rows]
        cells = list(zip(texts, (value for frame in frames for value in frame[column])))
        nulls[column] = sorted({text for text, value in cells if text and _is_null(value)})
        _compare(column, type, [(text, value) for text, value in cells if not _is_null(value)], notes)
        if nulls[column] and type.this in exp.DataType.TEXT_TYPES:
            notes.append(f"SQLMesh read {nulls[column][0]} in {column} as NULL, and @NullIf keeps that. Remove it to keep the text.")
    return {"path": path.relative_to(Path.cwd().resolve()).as_posix(), "nulls": nulls}


def _is_null(value):
    return value is None or value != value


def _compare(column, type, cells, notes):
    spelling = next((pattern for types, pattern in _SPELLINGS if type.this in types), None)
    for text, _ in cells:
        if text and not (spelling and re.fullmatch(spelling, text)):
            raise Obstacle(f'a record would not read "{text}" in {column} as {type.sql()}')
    is_text = type.this in exp.DataType.TEXT_TYPES
    changed = [(text, value) for text, value in cells if not text or (is_text and str(value) != text)]
    if changed:
        text, value = changed[0]
        rows = "1 row changes" if len(changed) == 1 else f"{len(changed)} rows change"
        notes.append(f"{rows} in {column}: SQLMesh made {value} of {text or 'an empty cell'}, which is now {text or 'NULL'}.")
