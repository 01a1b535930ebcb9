# A starter from Grainline. This file is yours: it is never written again.
project: "carpool"

gateways:
  postgres:
    connection:
      type: postgres
      host: {{ env_var('PGHOST', 'localhost') | tojson }}
      port: {{ env_var('PGPORT', '5432') }}
      database: {{ env_var('PGDATABASE', 'postgres') | tojson }}
      user: {{ env_var('PGUSER', 'postgres') | tojson }}
      password: {{ env_var('PGPASSWORD', '') | tojson }}

model_defaults:
  dialect: postgres

linter:
  enabled: true
  warn_rules:
    - ambiguousorinvalidcolumn
    - invalidselectstarexpansion
    - nomissingexternalmodels
