# A starter from Grainline. This file is yours: it is never written again.
project: "crm"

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
