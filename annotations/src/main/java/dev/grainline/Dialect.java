package dev.grainline;

/** The engine that the project runs on. */
public enum Dialect {
  /** DuckDB. */
  DUCKDB,
  /** PostgreSQL 15 or later. */
  POSTGRES,
  /** Trino, on an Iceberg catalog. */
  TRINO
}
