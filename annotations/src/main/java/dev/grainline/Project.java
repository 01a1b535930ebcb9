package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the project and sets what all its models share. At most one per compilation, on a {@code
 * package-info}.
 *
 * <pre>{@code
 * @Project(name = "shop", start = "2024-01-01", variables = "LANDING_DIR=landing")
 * package com.acme.shop;
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PACKAGE)
public @interface Project {
  /** The project's name; {@code project} in {@code config.yaml}. */
  String name() default "warehouse";

  /** The engine; SQL in annotations is written in its dialect. */
  Dialect dialect() default Dialect.DUCKDB;

  /** Where backfills begin: a date (UTC), or a timestamp with an offset. */
  String start() default "";

  /** Goes before the name of every schema that the project builds. */
  String schemaPrefix() default "";

  /** Variables with their defaults, each as {@code NAME=default}. */
  String[] variables() default {};

  /** SQLMesh macros that SQL in annotations calls, each as {@code name=SQL type of its result}. */
  String[] macros() default {};

  /**
   * The tools that javac checks and emits the project for. The commands take the first, unless told
   * another.
   */
  TargetTool[] targets() default TargetTool.SQLMESH;

  /**
   * Under dbt, whether the models of other projects are reached by {@code dependencies.yml} and a
   * {@code ref} with two arguments, which dbt Core cannot resolve, and not as sources.
   */
  boolean crossProjectRefs() default false;
}
