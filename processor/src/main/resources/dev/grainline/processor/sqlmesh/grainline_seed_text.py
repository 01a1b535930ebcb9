import io

from sqlglot import exp
from sqlmesh import macro


@macro()
def grainline_seed_text(evaluator, name: str):
    """Loads a seed again as plain text. SQLMesh guesses types first, which turns 007 into 7."""
    import pandas

    if evaluator.runtime_stage not in ("creating", "evaluating"):
        return None
    model = evaluator.get_snapshot(name).model
    if not model.is_hydrated:
        return None
    frame = pandas.read_csv(
        io.StringIO(model.seed.content), dtype=str, keep_default_na=False, index_col=False
    ).rename(columns=str.lower)
    columns = list(model.columns_to_types)
    rows = [tuple(text or None for text in row) for row in frame[columns].fillna("").values]
    table = exp.to_table(evaluator.this_model, dialect=evaluator.dialect)
    names = [exp.to_identifier(column, quoted=True) for column in columns]
    statements = [exp.delete(table, where=exp.true())]
    for start in range(0, len(rows), 1000):
        statements.append(exp.insert(exp.values(rows[start : start + 1000]), table, columns=names))
    return statements
