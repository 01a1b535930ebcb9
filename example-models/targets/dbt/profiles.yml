# A starter from Grainline. This file is yours: it is never written again.
# Run dbt in this folder: relative paths start where it runs.
"bikes":
  target: default
  outputs:
    default:
      type: duckdb
      path: db.duckdb
