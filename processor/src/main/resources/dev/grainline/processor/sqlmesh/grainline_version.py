"""Stops a SQLMesh that is too old for these models, or that would miss their database.

SQLMesh imports this file with the project.
"""

import inspect
import re
from pathlib import Path

import sqlmesh
from sqlmesh.core.loader import Loader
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


def _duckdb_files():
    """Those of the gateway in use, which only the loader that imports this file knows."""
    frame = inspect.currentframe()
    while frame and not isinstance(frame.f_locals.get("self"), Loader):
        frame = frame.f_back
    if not frame:
        return []
    context = frame.f_locals["self"].context
    gateway = context.config.get_gateway(context.gateway)
    connections = (gateway.connection, gateway.state_connection)
    return [c.database for c in connections if c and c.type_ == "duckdb" and c.database]


# A YAML configuration cannot name its own folder, so its paths start at the working directory.
_project = Path(__file__).absolute().parent.parent
for _file in _duckdb_files():
    if (_project / _file).is_file() and not Path(_file).exists():
        raise ConfigError(
            f"This project's database is {_project / _file}, but from here SQLMesh would make a"
            f" second, empty one in {Path.cwd()}. Run it in {_project}, or give the database an"
            " absolute path in the configuration."
        )
