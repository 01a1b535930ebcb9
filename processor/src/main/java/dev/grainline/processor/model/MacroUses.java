package dev.grainline.processor.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what SQLMesh fills in when it renders a user's SQL. */
public final class MacroUses {
  private static final Pattern QUOTED_OR_MACRO =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|@\\{?(\\w++)");

  private MacroUses() {}

  /** Whether the SQL needs the project's variables or macros. */
  static boolean needsProject(UserSql sql) {
    return names(sql).stream().anyMatch(name -> !name.startsWith("execution_"));
  }

  /**
   * Whether the SQL may be rendered otherwise at each run; a project's macro can read the clock.
   */
  public static boolean followsClock(UserSql sql) {
    return names(sql).stream().anyMatch(name -> !name.equals("var"));
  }

  private static Set<String> names(UserSql sql) {
    String text =
        sql.parts().stream()
            .map(
                part ->
                    part instanceof UserSql.Verbatim verbatim
                        ? verbatim.text()
                        : part instanceof UserSql.Respelled respelled ? respelled.text() : " ")
            .collect(joining());
    return QUOTED_OR_MACRO
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .filter(Objects::nonNull)
        .map(name -> name.toLowerCase(Locale.ROOT))
        .filter(name -> !name.equals("this_model"))
        .collect(toSet());
  }
}
