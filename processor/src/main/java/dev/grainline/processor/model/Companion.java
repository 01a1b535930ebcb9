package dev.grainline.processor.model;

import dev.grainline.internal.names.TableName;
import java.util.Locale;

/** A table that is built beside a model. */
public enum Companion {
  /** The gate of a stateful model: its mapping and its audits. */
  STAGED,
  /** The rows in quarantine. */
  REJECTED,
  /** Runs the audits that cannot run with the model itself. */
  CHECKS,
  /** Runs those of a source that its readers can wait for, where {@link #CHECKS} has others. */
  GUARD,
  /** A seed's text, before conversion. */
  TEXT;

  public static final String FAILED_RULES = "failed_rules";

  public TableName of(TableName home) {
    return home.withSuffix(suffix());
  }

  public String suffix() {
    return "__" + name().toLowerCase(Locale.ROOT);
  }
}
