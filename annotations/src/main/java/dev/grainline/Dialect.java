package dev.grainline;

/** The engine that SQLMesh runs the project on. */
public enum Dialect {
  /** DuckDB. */
  DUCKDB,
  /** PostgreSQL 15 or later. */
  POSTGRES,
  /** Trino, on an Iceberg catalog. */
  TRINO
}
