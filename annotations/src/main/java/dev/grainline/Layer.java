package dev.grainline;

/** The rules that the models of a package follow. No layer reads a later one. */
public enum Layer {
  /** No rules. */
  NONE,
  /** Reads exactly one input and only casts, cleans, unnests and dedupes. */
  STAGING,
  /** Holds {@code dim_*} and {@code fct_*} tables. A fact has a time among its columns. */
  FOUNDATION,
  /** Reads foundation and serving models. */
  SERVING
}
