package dev.grainline.processor.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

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
                  case CHECKS, GUARD -> checking(model, graph).containsKey(companion);
                  case TEXT -> model.body() instanceof Body.SeedFile seed && !seed.isPlainText();
                })
        .toList();
  }

  /** The rules that cannot run with the model, by the table that runs them. */
  public static Map<Companion, List<Rule>> checking(Model model, ModelGraph graph) {
    List<Rule> apart = model.rules().stream().filter(rule -> graph.runsApart(model, rule)).toList();
    List<Rule> early = apart.stream().filter(rule -> graph.precedesReaders(model, rule)).toList();
    Map<Companion, List<Rule>> tables = new EnumMap<>(Companion.class);
    for (Rule rule : apart) {
      Companion table = early.size() < apart.size() && early.contains(rule) ? GUARD : CHECKS;
      tables.computeIfAbsent(table, unused -> new ArrayList<>()).add(rule);
    }
    return tables;
  }
}
