"""Expands the macros of a query, but for those that stand for a time or for the model's table."""

import re

from sqlglot import Dialect, exp
from sqlmesh.core import dialect as d
from sqlmesh.core.macros import RuntimeStage
from sqlmesh.utils.date import date_dict, make_inclusive

TIME = re.compile(r"(start|end|execution)_(ds|date|ts|dtntz|dt|tstz|epoch|millis|hour)")
INTERVAL = re.compile(r"@(start|end)_")

_MARK = "gl0macro0"
_AS_TEXT = {"date": "ds", "dtntz": "ts", "dt": "tstz"}
_PROBE = {"start": "1971-02-03", "end": "1972-04-05", "execution_time": "1973-06-07 08:09:10"}
_VALUES = date_dict(_PROBE["execution_time"], *make_inclusive(_PROBE["start"], _PROBE["end"]))
_OF_A_RUN = re.compile(r"(?i)\b(now|today|utcnow|time|random|uuid\d?|getenv)\(|\benviron\b|\bthis_env\b")


def used(query):
    """The macros of a parsed query by their names in lower case, each with its nodes."""
    found = {}
    for node in query.walk():
        if isinstance(node, (d.Jinja, d.MacroStrReplace)):
            found.setdefault("Jinja" if isinstance(node, d.Jinja) else "@'...'", []).append(node)
        elif isinstance(node, d.MacroFunc):
            found.setdefault("@" + node.this.name.lower(), []).append(node)
        elif isinstance(node, d.MacroVar):
            found.setdefault("@" + node.name.lower(), []).append(node)
        elif isinstance(node, exp.Identifier):
            for name in re.findall(r"@\{?\w+}?", node.name):
                found.setdefault("@{%s}" % name.strip("@{}").lower(), []).append(node)
    return found


def is_moment(name):
    return name == "@this_model" or bool(TIME.fullmatch(name[1:]))


def printed(query, project):
    """As one would write it: without the connection's catalog, and without needless quotes."""
    dialect = Dialect.get_or_raise(project.dialect)
    words = {word for keyword in dialect.tokenizer_class.KEYWORDS for word in keyword.split()}
    words |= {word.upper() for word in dialect.generator_class.RESERVED_KEYWORDS} | {"USER", "AT", "TO"}
    query = query.copy()
    for node in query.find_all(exp.Table, exp.Column, exp.Identifier):
        if isinstance(node, exp.Identifier):
            if re.fullmatch(r"[a-z_][a-z0-9_]*", node.name) and node.name.upper() not in words:
                node.set("quoted", False)
        elif node.catalog == project.context.default_catalog:
            node.set("catalog", None)
    return query.sql(dialect, pretty=True)


def expanded(render, project, model):
    """The text of a query with only those macros left, or None if only a run can expand the others.

    render: takes the arguments of a rendering, and gives the query
    """
    if any(_OF_A_RUN.search(value.payload) for value in model.python_env.values() if value.is_definition):
        return None
    marks = {name: exp.column(_MARK + name) for name in _VALUES if TIME.fullmatch(name)}
    options = {**_PROBE, "needs_optimization": False, "runtime_stage": RuntimeStage.EVALUATING}
    options["this_model"] = exp.to_table(_MARK + "this_model")
    try:
        kept, real = (printed(render(**options, **more), project) for more in (marks, {}))
    except Exception:
        return None
    kept = re.sub(rf"'{_MARK}([a-z]+)_([a-z]+)'", lambda m: f"{_MARK}{m[1]}_{_AS_TEXT.get(m[2], m[2])}", kept)
    # A macro that computes with a time would give one run's result for good.
    filled = re.sub(
        rf"\b{_MARK}({TIME.pattern})\b", lambda mark: exp.convert(_VALUES[mark[1]]).sql(project.dialect), kept
    )
    if re.sub(r"\s", "", filled) != re.sub(r"\s", "", real):
        return None
    own = rf"""'?(?:"?\w+"?\.)*"?{_MARK}this_model"?'?(?: AS {_MARK}this_model)?"""
    return re.sub(own, "@this_model", kept).replace(_MARK, "@")
