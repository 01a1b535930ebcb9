"""Stops a SQLMesh that would miss this project's database. It imports this file with the project."""

import inspect
from pathlib import Path

from sqlmesh.core.loader import Loader
from sqlmesh.utils.errors import ConfigError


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
