# A starter from Grainline. This file is yours: it is never written again.
    # Run SQLMesh in this folder: relative paths start where it runs, also with -p.
project: "bikes"

gateways:
  duckdb:
    connection:
      type: duckdb
      database: db.duckdb

model_defaults:
  dialect: duckdb

linter:
  enabled: true
  warn_rules:
    - ambiguousorinvalidcolumn
    - invalidselectstarexpansion
    - nomissingexternalmodels
