"""What one would write for SQLMesh without Grainline: plain casts, built-in audits, no gate before history."""
import re
import shutil
from pathlib import Path

from workloads import COLUMNS, DECIMAL

SQL_TYPES = {
    "String": "TEXT",
    "Long": "BIGINT",
    "Boolean": "BOOLEAN",
    "LocalDate": "DATE",
    "Instant": "TIMESTAMP",
    DECIMAL: "DECIMAL(12, 2)",
}

ENTITY = """MODEL (
  name silver.e{i},
  kind {kind},
  grain ({grain}),
  audits (
    not_null(columns := (id, owner)),
    unique_combination_of_columns(columns := ({grain})),
    accepted_values(column := status, is_in := ('open', 'paid')),
    match_regex_pattern_list(column := code, patterns := ('^[A-Z]{{3}}$')),
    accepted_range(column := units, min_v := 0),
    accepted_range(column := amount, max_v := 1000000)
  )
);

SELECT {columns} FROM bronze.raw{i}
"""


def start(folder: Path, like: Path):
    (folder / "models").mkdir(parents=True)
    shutil.copy(like / "config.yaml", folder)


def entities(folder: Path, size: int, like: Path):
    start(folder, like)
    sources = sorted((like / "external_models").rglob("*.yaml"))
    (folder / "external_models.yaml").write_text(re.sub(r"(?m)^#.*\n", "", "".join(file.read_text() for file in sources)))
    columns = ", ".join(f"{c.name}::{SQL_TYPES[c.type]} AS {c.name}" for c in COLUMNS)
    history = f"SCD_TYPE_2_BY_COLUMN (unique_key id, columns ({', '.join(c.name for c in COLUMNS[1:])}))"
    for i in range(size):
        kind, grain = (history, "id, valid_from") if i % 10 == 0 else ("FULL", "id")
        (folder / f"models/e{i}.sql").write_text(ENTITY.format(i=i, kind=kind, grain=grain, columns=columns))


def flights(folder: Path, like: Path):
    start(folder, like)
    (folder / "audits").mkdir()
    blocks = re.split(r"(?m)^(?=MODEL|AUDIT)", Path(__file__).with_name("flights.sql").read_text())[1:]
    for i, block in enumerate(blocks):
        (folder / ("models" if block.startswith("MODEL") else "audits") / f"{i}.sql").write_text(block)
