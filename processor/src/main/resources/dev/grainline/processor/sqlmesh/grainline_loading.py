"""Lets SQLMesh read each of Grainline's macros once, and not once for each model that calls it.

That is a tenth of the time it takes to load a project. SQLMesh imports this file with the project.
"""

import functools

from sqlmesh.utils import metaprogramming


def _remembering(read):
    remembered = functools.lru_cache(maxsize=1024)(read)

    @functools.wraps(read)
    def wrapper(function):
        ours = getattr(function, "__name__", "").startswith(("gl_", "grainline_"))
        return (remembered if ours else read)(function)

    wrapper.without_grainline = read
    return wrapper


for _name in ("func_globals", "normalize_source"):
    _read = getattr(metaprogramming, _name, None)
    if _read:
        setattr(metaprogramming, _name, _remembering(getattr(_read, "without_grainline", _read)))
