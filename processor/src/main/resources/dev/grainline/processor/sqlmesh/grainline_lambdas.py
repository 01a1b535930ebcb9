"""Expands variables and macros in the lambdas of the engine's functions.

SQLMesh leaves every lambda to the macro that takes it, as @EACH does. In one that no macro takes,
the engine would get `@VAR(...)` as it is written. SQLMesh imports this file with the project.
"""

import functools

from sqlglot import exp
from sqlmesh.core.dialect import MacroFunc, MacroVar
from sqlmesh.core.macros import MacroEvaluator


def _has_macro(evaluator, body):
    """An unknown name does not count, since a hand-written model may mean DuckDB's operator @."""
    names = {variable.name.lower() for variable in body.find_all(MacroVar)}
    return body.find(MacroFunc) or names & {*evaluator.locals, *evaluator.variables}


def _with_lambdas(transform):
    @functools.wraps(transform)
    def wrapper(evaluator, expression):
        result = transform(evaluator, expression)
        for tree in result if isinstance(result, list) else [result]:
            for function in list(tree.find_all(exp.Lambda)) if hasattr(tree, "find_all") else []:
                is_engines = function.parent and not function.find_ancestor(MacroFunc, exp.Lambda)
                if is_engines and _has_macro(evaluator, function.this):
                    function.set("this", evaluator.transform(function.this))
        return result

    wrapper.without_grainline = transform
    return wrapper


_transform = MacroEvaluator.transform
MacroEvaluator.transform = _with_lambdas(getattr(_transform, "without_grainline", _transform))
