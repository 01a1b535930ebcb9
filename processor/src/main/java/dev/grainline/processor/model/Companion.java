package dev.grainline.processor.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table that is built beside a model. */
public enum Companion {
  /** The gate of a stateful model: its mapping and its audits. */
  STAGED,
  /** The rows in quarantine. */
  REJECTED,
  /** Runs the audits that cannot run with the model itself. */
  CHECKS,
  /** A seed's text, before conversion. */
  TEXT;

  public static final String FAILED_RULES = "failed_rules";

  /** Starts the name of every column that Grainline adds for its own use. */
  public static final String HELPER_PREFIX = "_gl_";

  public TableName of(TableName home) {
    return home.withSuffix(suffix());
  }

  public String suffix() {
    return "__" + name().toLowerCase(Locale.ROOT);
  }

  /** Those that the model has. */
  public static List<Companion> of(Model model, ModelGraph graph) {
    return Stream.of(values())
        .filter(
            companion ->
                switch (companion) {
                  case STAGED -> model.kind().isStateful();
                  case REJECTED -> model.quarantines();
                  case CHECKS ->
                      model.rules().stream().anyMatch(rule -> graph.runsApart(model, rule));
                  case TEXT -> model.body() instanceof Body.SeedFile seed && !seed.isPlainText();
                })
        .toList();
  }
}
