"""What is particular to a model that Grainline once generated, and that has lost its record."""

import re

from sqlglot import exp

_OWN_STATEMENT = re.compile(r"(?i)@(gl_list_present|gl_restore_nulls|gl_order_versions|grainline_source|grainline_seed_text)\(")
PRESENT = "_present"


def gate_of(project, model):
    """The model whose rows this one merges unchanged, if it is named as a gate is. The two become one record."""
    gate = project.context.models.get(model.fqn[:-1] + '__staged"')
    merges = model.kind.is_scd_type_2 or model.kind.is_incremental_by_unique_key
    if not (gate and merges and gate.is_sql and gate.kind.is_full and "grainline" in model.tags):
        return None
    query = model.query
    if not isinstance(query, exp.Select) or model.depends_on != {gate.fqn}:
        return None
    clauses = {key.rstrip("_") for key, value in query.args.items() if value}
    selected = [item for item in query.expressions if item.alias != PRESENT]
    is_plain = clauses == {"expressions", "from"} and all(isinstance(item, exp.Column) for item in selected)
    return gate if is_plain and [item.name for item in selected] == list(gate.columns_to_types or []) else None


def users(statements):
    """Without those that a record emits by itself."""
    return [text for text in statements if not _OWN_STATEMENT.match(text)]


def is_implied(audit, arguments, model):
    """Whether a record emits this audit of the merged table by itself."""
    if audit.name in ("not_null", "unique_combination_of_columns"):
        own = {each.name for each in model.kind.unique_key} | set(model.managed_columns)
        return all(column.name in own for value in arguments.values() for column in value.find_all(exp.Column))
    return audit.name == "%s_%s_versions" % (model.schema_name, model.view_name)


def with_text_casts(project, model, query):
    """A generated model selects a source's column as the text that is declared. A @Query must say so."""
    if "grainline" not in model.tags:
        return query
    query = query.copy()
    for table in list(query.find_all(exp.Table)):
        source = project.context.models.get(table.sql(project.dialect, comments=False).partition(" AS ")[0])
        select = table.parent_select
        if not (source and source.kind.is_external and select) or select.args.get("joins"):
            continue
        for item in list(select.expressions):
            for column in list(item.find_all(exp.Column)):
                if column.name in project.columns.texts_only_by_declaration(source):
                    text = exp.cast(column.copy(), "TEXT")
                    column.replace(exp.alias_(text, column.this.copy()) if column is item else text)
    return query
