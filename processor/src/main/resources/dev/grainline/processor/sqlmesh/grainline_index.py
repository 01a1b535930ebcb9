import hashlib

from sqlglot import exp
from sqlmesh import macro


@macro(metadata_only=True)
def grainline_index(evaluator, *columns: str):
    """Gives each physical version of a table the index once. Adding one rebuilds nothing."""
    if evaluator.runtime_stage not in ("creating", "evaluating"):
        return None
    table = evaluator.this_model
    digest = hashlib.sha256("\n".join([table, *columns]).encode()).hexdigest()[:24]
    names = ", ".join(exp.to_identifier(name, quoted=True).sql("postgres") for name in columns)
    return f"CREATE INDEX IF NOT EXISTS grainline_{digest} ON {table} USING btree ({names})"
