package dev.grainline.processor.usersql.binding;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.Macros;
import dev.grainline.processor.usersql.RowScope;
import dev.grainline.processor.usersql.TimeMacros;
import dev.grainline.processor.usersql.text.Rewrite;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Weighs the binder's error against the names that the analysis could not resolve. */
public final class Verdict {
  private static final Pattern ABOUT_A_NAME =
      Pattern.compile(
          "(?s)Referenced (column|table) .*|.*does not have a column named.*|Column .* (does not"
              + " exist on|in \\w+ list not found).*|Table with name .*|.*referenced that exists in"
              + " the SELECT clause.*|column \"?\\w+\"? must appear in the GROUP BY clause or be"
              + " used.*");
  private static final Pattern SAME_ON_EVERY_ENGINE =
      Pattern.compile("(?s)Ambiguous reference to column.*|Set operations can only apply.*");

  private final Analysis analysis;
  private final Macros macros;
  private final @Nullable RowScope row;

  /** {@code row} is that of an expression. */
  public Verdict(Analysis analysis, Macros macros, @Nullable RowScope row) {
    this.row = row;
    this.analysis = analysis;
    this.macros = macros;
  }

  public List<Finding> errors(@Nullable Node error, Rewrite statement) {
    Set<Finding> errors = new LinkedHashSet<>(analysis.errors);
    errors.addAll(TimeMacros.errors(analysis, macros));
    String message = error == null ? "" : error.text("exception_message");
    // Where DuckDB gets through, it knows better than the analysis which names exist.
    boolean trustAnalysis = error != null;
    for (Analysis.Unknown name : analysis.unknown) {
      if (name.certain() || trustAnalysis) {
        errors.add(
            Finding.of(name.problem(), analysis.text.at(name.offset()), name.name(), wayOut(name)));
      }
    }
    boolean decisive =
        analysis.dialect == EngineProfile.EMBEDDED
            || isTheSameOnEveryEngine(message)
            || (analysis.understood && ABOUT_A_NAME.matcher(message).matches());
    if (error != null && errors.isEmpty() && decisive) {
      String position = error.text("position");
      errors.add(
          Finding.of(
              Problem.SQL_ERROR,
              analysis.text.at(
                  position.isEmpty() ? 0 : statement.fromBytes(Integer.parseInt(position))),
              explain(error)));
    }
    return List.copyOf(errors);
  }

  private String wayOut(Analysis.Unknown name) {
    String suggestion = Suggestion.of(name.name(), name.candidates());
    if (row == null || name.certain()) {
      return suggestion;
    }
    if (name.problem() == Problem.UNKNOWN_TABLE) {
      return " Before a dot stands a reference or a JSON record of the input"
          + (suggestion.isEmpty()
              ? ", and it has none. Write the column alone."
              : "." + suggestion);
    }
    boolean qualified = analysis.text.is(analysis.text.indexAt(name.offset()) - 1, ".");
    return row.whyHidden(name.name(), analysis.text.at(0))
        .filter(why -> !qualified)
        .orElse(suggestion);
  }

  static boolean isTheSameOnEveryEngine(String message) {
    return SAME_ON_EVERY_ENGINE.matcher(message).matches();
  }

  static String explain(Node error) {
    if (error.is("exception_type", "Permission")) {
      return "A query cannot read files. Declare them with @FileSource and read that table.";
    }
    return error
        .text("exception_message")
        .replaceFirst("(?s)\\s*Candidate functions:.*", "")
        .replaceAll("\\s+", " ")
        .strip();
  }
}
