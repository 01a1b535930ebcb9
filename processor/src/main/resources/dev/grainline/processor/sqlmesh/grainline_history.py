"""What SQLMesh's merge of history needs to give right versions."""

from sqlglot import exp
from sqlmesh import macro


def _gl_listing(evaluator, columns):
    listed = [
        f"CASE WHEN {column.sql(evaluator.dialect)} IS NULL THEN ''"
        f" ELSE {exp.Literal.string(column.name + ',').sql(evaluator.dialect)} END"
        for column in columns
    ]
    text = exp.DataType.build("TEXT").sql(evaluator.dialect)
    return f"CAST(',' || {' || '.join(listed)} AS {text})"


@macro()
def gl_present(evaluator, *columns):
    """The names of the columns that hold a value, each between commas."""
    return _gl_listing(evaluator, columns)


@macro(metadata_only=True)
def gl_list_present(evaluator, *columns):
    """Gives that list to the versions of a history that was written by hand."""
    if evaluator.runtime_stage != "evaluating":
        return None
    listing = _gl_listing(evaluator, columns)
    return f'UPDATE {evaluator.this_model} SET "_present" = {listing} WHERE "_present" IS NULL'


@macro()
def gl_restore_nulls(evaluator, *columns):
    """SQLMesh fills a version's NULLs with later values. This takes them out again."""
    if evaluator.runtime_stage == "loading":
        return None
    kept, filled = [], []
    for column in columns:
        name = column.sql(evaluator.dialect)
        listed = exp.Literal.string(f",{column.name},").sql(evaluator.dialect)
        kept.append(f'{name} = CASE WHEN STRPOS("_present", {listed}) > 0 THEN {name} END')
        filled.append(f'({name} IS NOT NULL AND STRPOS("_present", {listed}) = 0)')
    return f"UPDATE {evaluator.this_model} SET {', '.join(kept)} WHERE {' OR '.join(filled)}"


@macro()
def gl_order_versions(evaluator, *key, valid_from: str = "valid_from", valid_to: str = "valid_to"):
    """Starts each version of a key no earlier than the one before it ends.

    SQLMesh dates a change by its stamp or by the run, even if that is before the start of the version
    that it closes. A version that is left with no time gets a millisecond.
    """
    if evaluator.runtime_stage != "evaluating":
        return None
    names = [column.sql(evaluator.dialect) for column in key]
    same = " AND ".join(f'"_gl_history".{name} = "_gl_ordered".{name}' for name in names)
    sql = ""
    bounds = {"from": f'"{valid_from}"', "to": f'"{valid_to}"'}
    return sql % {"table": evaluator.this_model, "key": ", ".join(names), "same_key": same, **bounds}
