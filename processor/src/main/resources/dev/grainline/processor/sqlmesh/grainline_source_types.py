# What follows is for sources with bytes, times of day, durations or a @SqlType.
_SQL.update({})
_OF_JAVA = {"bytes": r"BLOB|BYTEA|VARBINARY", "time": r"TIME(\(6\))?", "interval": r"INTERVAL"}
_FITTING = {"bytes": _OF_JAVA["bytes"], "time": r"TIME(\([0-6]\))?", "interval": r"INTERVAL[\w ]*"}
_TEXTS = {_T.TEXT, _T.VARCHAR, _T.CHAR, _T.BPCHAR}
_usually_fits, _usually_converted = _always_fits, _converted


def _piece(declared, dialect):
    return next((name for name, sql in _OF_JAVA.items() if re.fullmatch(sql, declared.sql(dialect))), None)


def _has_no_rule(declared):
    family, sizes = _family(declared), _sizes(declared)
    if family == "list":
        return _has_no_rule(declared.expressions[0])
    if family in ("local", "zoned"):
        return declared.this.name.startswith("TIMESTAMP_") or sizes not in ([], [6])
    return family == "nested" or (family == "text" and (sizes or declared.this not in (_T.TEXT, _T.VARCHAR)))


def _always_fits(real, declared, dialect):
    if not _has_no_rule(declared):
        return _usually_fits(real, declared, dialect)
    piece = _piece(declared, dialect)
    return real == declared or bool(piece and re.fullmatch(_FITTING[piece], real.sql(dialect)))


def _converted(place, value, real, declared, dialect, is_wall_clock):
    if not _has_no_rule(declared):
        return _usually_converted(place, value, real, declared, dialect, is_wall_clock)
    piece, failure = _piece(declared, dialect), _failure(place, value, real, declared, dialect)
    if piece and real.this in _TEXTS:
        return f"COALESCE({_sql(piece, f'TRIM({_text(value)})')}, {failure})"
    if piece and (piece != "time" or real.this not in (_T.TIME, _T.TIME_NS)):
        return failure
    typed = f"CAST({value} AS {declared.sql(dialect)})"
    # Not every type of PostgreSQL's has an equality, nor every one of Trino's a text.
    same = f"{typed} IS NOT DISTINCT FROM {value}" if dialect == "trino" else f"{_text(typed)} = {_text(value)}"
    return f"CASE WHEN {same} THEN {typed} ELSE {failure} END"
