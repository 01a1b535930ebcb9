"""Stops a SQLMesh that is too old for these models. It imports this file with the project."""

import re

import sqlmesh
from sqlmesh.utils.errors import ConfigError

_LEAST = (0, 207, 0)
_found = re.match(r"(\d+)\.(\d+)\.(\d+)", getattr(sqlmesh, "__version__", ""))

if _found and tuple(map(int, _found.groups())) < _LEAST:
    _least = ".".join(map(str, _LEAST))
    raise ConfigError(
        f"This is SQLMesh {sqlmesh.__version__}, and models from Grainline need {_least} or later:"
        " an older one can leave tables stale without saying so."
        f" Run `pip install --upgrade 'sqlmesh>={_least}'`."
    )
