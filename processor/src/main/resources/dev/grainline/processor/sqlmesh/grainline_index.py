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
    schema = exp.to_table(table, dialect="postgres").args["db"].sql("postgres")
    # CREATE INDEX waits for every other writer, even with IF NOT EXISTS, so two batches that both
    # tried would deadlock. Only the one that gets the table's advisory lock does.
    block = f"""BEGIN
      IF to_regclass({_text(f"{schema}.grainline_{digest}")}) IS NULL THEN
        IF pg_try_advisory_xact_lock(hashtextextended({_text(table)}, 0)) THEN
          CREATE INDEX IF NOT EXISTS grainline_{digest} ON {table} USING btree ({names});
        END IF;
      END IF;
    END"""
    return exp.Command(this="DO", expression=_text(block))


def _text(value):
    return exp.Literal.string(value).sql("postgres")
