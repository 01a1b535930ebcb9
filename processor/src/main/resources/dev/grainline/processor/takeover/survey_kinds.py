"""A model's kind and keys, in the terms of Grainline's annotations."""

from sqlglot import exp
from survey_text import Obstacle

_PLAIN = {"FULL", "VIEW", "SEED", "EXTERNAL"}
_TIMESTAMPS = ("TIMESTAMP", "TIMESTAMP(6)")
_CHANGE_DEFAULTS = {"on_destructive_change": "ERROR", "on_additive_change": "ALLOW"}


def _names(expressions):
    """None unless all of them are columns."""
    plain = all(isinstance(each, (exp.Column, exp.Identifier)) for each in expressions)
    return [each.name for each in expressions] if plain else None


def grains(model):
    """The keys that the model declares. A history's rows are versions, whatever it says."""
    kind = model.kind
    if kind.is_scd_type_2:
        key = _names(kind.unique_key)
        return [key + [kind.valid_from_name.name]] if key else []
    declared = [grain.unnest() for grain in model.grains]
    listed = [grain.expressions if isinstance(grain, (exp.Tuple, exp.Array)) else [grain] for grain in declared]
    return [names for names in map(_names, listed) if names]


def settings(project, model, types, notes):
    kind, found = model.kind, {"properties": {}, "key": []}
    if kind.name.value in _PLAIN:
        if kind.is_view and kind.materialized:
            raise Obstacle("it is a materialized view")
        return found
    if kind.is_incremental_by_time_range:
        found.update(_by_time(kind, types, found["properties"]))
    elif kind.is_incremental_by_unique_key:
        found["key"] = _key(kind)
        _merge(kind, project.dialect, found["properties"], notes)
    elif kind.is_scd_type_2:
        found.update(_history(kind, project.dialect, types, found["properties"]), key=_key(kind))
    else:
        raise Obstacle(f"no annotation stands for the kind {kind.name.value}")
    if found["key"] and kind.auto_restatement_cron:
        raise Obstacle("it is restated on a schedule, and a record of its kind never is")
    for name, usual in _CHANGE_DEFAULTS.items():
        if getattr(kind, name).value != usual:
            found["properties"][name] = f"'{getattr(kind, name).value.lower()}'"
    return found


def _key(kind):
    return _names(kind.unique_key) or _refuse("its unique_key is an expression")


def _refuse(why):
    raise Obstacle(why)


def _time(column, types, role, takes_dates):
    if types.get(column) not in _TIMESTAMPS + (("DATE",) if takes_dates else ()):
        needed = "a DATE or a TIMESTAMP" if takes_dates else "a TIMESTAMP"
        raise Obstacle(f"{role} {column} is {types.get(column)}, and a record needs {needed}")
    return column


def _by_time(kind, types, properties):
    for name in ("batch_concurrency", "auto_restatement_intervals"):
        if getattr(kind, name):
            properties[name] = str(getattr(kind, name))
    if kind.auto_restatement_cron:
        properties["auto_restatement_cron"] = f"'{kind.auto_restatement_cron}'"
    if kind.disable_restatement:
        properties["disable_restatement"] = "TRUE"
    if not kind.partition_by_time_column:
        properties["partition_by_time_column"] = "FALSE"
    return {
        "timeColumn": _time(kind.time_column.column.name, types, "its time column", True),
        "lookback": kind.lookback or 0,
        "batchSize": kind.batch_size or 0,
    }


def _merge(kind, dialect, properties, notes):
    def written(expression):
        text = expression.sql(dialect)
        return text.replace('"__MERGE_TARGET__"', "target").replace('"__MERGE_SOURCE__"', "source")

    if kind.when_matched:
        properties["when_matched"] = "(%s)" % " ".join(map(written, kind.when_matched.expressions))
        notes.append("The next plan may merge its input once more. Check that when_matched bears that.")
    if kind.merge_filter:
        properties["merge_filter"] = written(kind.merge_filter)


def _history(kind, dialect, types, properties):
    if kind.on_additive_change.value in ("ERROR", "IGNORE"):
        raise Obstacle("its on_additive_change lets no column in, and a record's history needs one more")
    found = {
        "validFrom": _time(kind.valid_from_name.name, types, "its validity column", False),
        "validTo": kind.valid_to_name.name,
        "closeDeleted": kind.invalidate_hard_deletes,
    }
    if kind.is_scd_type_2_by_time:
        if kind.updated_at_as_valid_from:
            properties["updated_at_as_valid_from"] = "TRUE"
        return {**found, "updatedAt": _time(kind.updated_at_name.name, types, "its column", False)}
    columns = kind.columns if isinstance(kind.columns, list) else [kind.columns]
    every = any(isinstance(column, exp.Star) for column in columns)
    found["tracked"] = list(types) if every else _names(columns) or _refuse("it tracks an expression")
    if kind.updated_at_name:
        if kind.updated_at_name.name in found["tracked"]:
            raise Obstacle("it tracks the column that dates its snapshots")
        # SQLMesh closes no deleted key of such a history.
        observed = _time(kind.updated_at_name.name, types, "its column", True)
        return {**found, "observedAt": observed, "closeDeleted": False}
    if kind.execution_time_as_valid_from:
        properties["execution_time_as_valid_from"] = "TRUE"
    return found
