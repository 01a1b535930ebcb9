package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets the schema, the table-name prefix and the layer of the models in a package and its
 * subpackages.
 *
 * <pre>{@code
 * @Schema(value = "staging", prefix = "stg_", layer = Layer.STAGING)
 * package com.acme.shop;
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PACKAGE)
public @interface Schema {
  /** The schema, in place of {@code silver} and {@code gold}. Files and seeds keep theirs. */
  String value() default "";

  /** Goes before each table's name. Once it or the schema is given, marts get no {@code mart_}. */
  String prefix() default "";

  /** The layer whose rules apply. */
  Layer layer() default Layer.NONE;
}
