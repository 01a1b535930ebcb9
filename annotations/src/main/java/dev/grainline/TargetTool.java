package dev.grainline;

/** A tool that runs the generated project. */
public enum TargetTool {
  /** SQLMesh. */
  SQLMESH,
  /** dbt Core. */
  DBT
}
