package dev.grainline.processor.usersql;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds SQLMesh's macros in the user's SQL. DuckDB would read {@code @x} as an absolute value, so
 * each gets a stand-in of the right type.
 */
public final class Macros {
  private static final Pattern TIME =
      Pattern.compile("(start|end|execution)_(ds|date|ts|dtntz|dt|tstz|epoch|millis|hour)");
  private static final Pattern BARE_VALUE =
      Pattern.compile("-?(0|[1-9][0-9]{0,17})(\\.[0-9]+)?|true|false");
  private static final List<String> COMMON =
      List.of(
          "start_date",
          "end_date",
          "start_ds",
          "end_ds",
          "start_ts",
          "end_ts",
          "start_dt",
          "end_dt",
          "start_dtntz",
          "end_dtntz",
          "execution_date",
          "execution_ts",
          "this_model");

  private final SqlText text;
  private final Settings settings;
  private final Findings findings;
  private final List<Rewrite.Splice> standIns = new ArrayList<>();
  private final List<Rewrite.Splice> output = new ArrayList<>();
  private final List<TimeMacro> times = new ArrayList<>();
  private boolean valid = true;

  /** A macro that cannot be checked may bind names of its own in its arguments. */
  private int refusedUpTo = -1;

  /** {@code @end_date} has the moment {@code end} and the form {@code date}. */
  record TimeMacro(Token token, String moment, String form) {}

  Macros(SqlText text, SqlContext context, Settings settings, Findings findings) {
    this.text = text;
    this.settings = settings;
    this.findings = findings;
    for (int i = 0; i < text.code().size(); i++) {
      if (text.code().get(i).type() == Token.Type.MACRO && i > refusedUpTo) {
        read(i, context);
      }
    }
  }

  /**
   * What the macro, read as {@code meant}, stands for. A variable without a default of its own
   * takes the project's.
   */
  static UserSql.Part partAt(SqlText text, Token token, String meant, Settings settings) {
    int index = text.indexAt(token.start());
    String name = meant.substring(1).toLowerCase(Locale.ROOT);
    Matcher time = TIME.matcher(name);
    if (name.equals("this_model")) {
      return new UserSql.ThisModel(token.text());
    }
    if (time.matches()) {
      return new UserSql.Time(token.text(), MomentNames.parse(name));
    }
    boolean byCall = name.equals("var") && text.is(index + 1, "(") && text.is(index + 3, ")");
    String variable = byCall ? variableAt(text, index + 2) : name;
    String value = settings.variables().get(variable);
    if (value == null || (!byCall && text.is(index + 1, "("))) {
      return new UserSql.MacroName(token.text(), token.text().substring(1));
    }
    return new UserSql.ProjectVariable(
        text.value().substring(token.start(), text.code().get(byCall ? index + 3 : index).end()),
        variable,
        new Literal(
            BARE_VALUE.matcher(value).matches()
                ? ColumnType.Scalar.UNKNOWN
                : ColumnType.Scalar.TEXT,
            value));
  }

  private static String variableAt(SqlText text, int index) {
    return text.code().get(index).text().replace("'", "").toLowerCase(Locale.ROOT);
  }

  static boolean isIntervalBound(Token token) {
    Matcher time = TIME.matcher(nameOf(token));
    return token.type() == Token.Type.MACRO && time.matches() && !time.group(1).equals("execution");
  }

  boolean valid() {
    return valid;
  }

  List<Rewrite.Splice> standIns() {
    return standIns;
  }

  List<Rewrite.Splice> output() {
    return output;
  }

  Optional<TimeMacro> timeAt(int offset) {
    return times.stream().filter(time -> time.token().start() == offset).findFirst();
  }

  private void read(int index, SqlContext context) {
    Token token = text.code().get(index);
    String name = nameOf(token);
    Matcher time = TIME.matcher(name);
    String value = settings.variables().get(name);
    if (name.isEmpty() || name.startsWith("{")) {
      refuse(
          Problem.MACRO_UNAVAILABLE,
          token,
          token.text(),
          "what it expands to is unknown until SQLMesh runs. Write a variable as @NAME, or use a"
              + " @Query with checked = false");
    } else if (text.is(index + 1, "(") && !name.equals("this_model") && !time.matches()) {
      readCall(index, name);
    } else if (name.equals("this_model")) {
      context
          .thisModel()
          .ifPresentOrElse(
              relation ->
                  standIns.add(
                      Rewrite.Splice.of(
                          token,
                          Analysis.THIS_SCHEMA
                              + "."
                              + Quoting.identifier(relation.name().toString()))),
              () ->
                  refuse(
                      Problem.MACRO_UNAVAILABLE,
                      token,
                      token.text(),
                      "it belongs in an @Audit, or in the @Query of a time-incremental model"));
    } else if (time.matches()) {
      if (isIntervalBound(token) && !context.hasInterval()) {
        refuse(
            Problem.MACRO_UNAVAILABLE,
            token,
            token.text(),
            "only the @Query or @Audit of a model with @IncrementalByTime has an interval");
      }
      times.add(new TimeMacro(token, time.group(1), time.group(2)));
      standIns.add(Rewrite.Splice.of(token, timeStandIn(time.group(2))));
    } else if (value != null) {
      standIns.add(Rewrite.Splice.of(token, " " + constant(value)));
    } else if (name.equals("gateway") || name.equals("runtime_stage")) {
      standIns.add(Rewrite.Splice.of(token, "'text'"));
    } else {
      undeclared(token, name);
    }
  }

  private void readCall(int index, String name) {
    Token token = text.code().get(index);
    int close = text.closing(index + 1);
    String type = settings.macros().get(name);
    Optional<BuiltInMacros.Formula> formula = BuiltInMacros.formula(name);
    if (close < 0) {
      refuse(Problem.SQL_SYNTAX, token, "The bracket after " + token.text() + " is never closed.");
    } else if (name.equals("var")) {
      readVariableCall(index, close);
    } else if (BuiltInMacros.WRITE_SQL.contains(name)
        || (type == null && BuiltInMacros.OF_ANY_TYPE.contains(name))) {
      refusedUpTo = close;
      refuse(
          Problem.MACRO_UNAVAILABLE,
          token,
          token.text(),
          "what it expands to is unknown until SQLMesh runs. Write that out, or use a @Query with"
              + " checked = false"
              + (BuiltInMacros.WRITE_SQL.contains(name)
                  ? ""
                  : ". If it gives one value, declare its type in @Project(macros)"));
    } else if (type == null && formula.isPresent()) {
      readFormula(index, close, formula.get());
    } else if (type == null) {
      refuse(
          Problem.UNDECLARED_VARIABLE,
          token,
          "The macro " + token.text(),
          Suggestion.of(name, settings.macros().keySet()),
          "macros = \"" + name + "=<SQL type of its result>\"");
    } else {
      // HASH takes any arguments, so they are still checked.
      standIns.add(
          new Rewrite.Splice(
              token.start(),
              text.code().get(index + 1).end(),
              "CAST(CAST(HASH(0" + (close == index + 2 ? "" : ", ")));
      standIns.add(Rewrite.Splice.of(text.code().get(close), ") AS TEXT) AS " + type + ")"));
    }
  }

  private void readFormula(int index, int close, BuiltInMacros.Formula formula) {
    Token token = text.code().get(index);
    List<List<Token>> arguments = text.arguments(index + 1);
    if (arguments.size() < formula.least()
        || arguments.size() > formula.most()
        || arguments.stream().anyMatch(List::isEmpty)) {
      String most =
          formula.most() == formula.least()
              ? ""
              : formula.most() == Integer.MAX_VALUE ? " or more" : " or " + formula.most();
      refuse(
          Problem.SQL_ERROR,
          token,
          token.text() + " takes " + formula.least() + most + " arguments.");
      return;
    }
    standIns.add(
        new Rewrite.Splice(token.start(), text.code().get(index + 1).end(), formula.before()));
    int at = index + 1;
    for (List<Token> argument : arguments) {
      at += argument.size() + 1;
      standIns.add(
          Rewrite.Splice.of(
              text.code().get(at), at == close ? formula.after() : formula.between()));
    }
    // SQLMesh puts no brackets round what it expands to, so 1 / @SAFE_DIV(a, b) would be 1 / a / b.
    output.add(new Rewrite.Splice(token.start(), token.start(), "("));
    output.add(Rewrite.Splice.of(text.code().get(close), "))"));
  }

  private void readVariableCall(int index, int close) {
    Token token = text.code().get(index);
    int end = text.code().get(close).end();
    String name = variableAt(text, index + 2);
    String value = settings.variables().get(name);
    if (text.is(index + 3, ",")) {
      standIns.add(new Rewrite.Splice(token.start(), text.code().get(index + 3).end(), "("));
    } else if (value == null) {
      undeclared(token, name);
    } else {
      standIns.add(new Rewrite.Splice(token.start(), end, " " + constant(value)));
    }
  }

  private void undeclared(Token token, String name) {
    List<String> known =
        Stream.concat(settings.variables().keySet().stream(), COMMON.stream()).toList();
    refuse(
        Problem.UNDECLARED_VARIABLE,
        token,
        "The variable " + name,
        Suggestion.of(name, known),
        "variables = \"" + name.toUpperCase(Locale.ROOT) + "=<default>\"");
  }

  private String timeStandIn(String form) {
    return switch (form) {
      case "date" -> "CAST('2001-01-01' AS DATE)";
      case "dtntz" -> "CAST('2001-01-01' AS TIMESTAMP)";
      case "dt" -> "CAST('2001-01-01' AS TIMESTAMPTZ)";
      case "epoch" -> "CAST(0 AS DOUBLE)";
      case "millis", "hour" -> "CAST(0 AS BIGINT)";
      default -> "'2001-01-01'";
    };
  }

  private void refuse(Problem problem, Token token, Object... arguments) {
    valid = false;
    findings.add(problem, text.at(token.start()), arguments);
  }

  private static String nameOf(Token token) {
    return token.text().substring(1).toLowerCase(Locale.ROOT);
  }

  private static String constant(String value) {
    return BARE_VALUE.matcher(value).matches() ? value : Quoting.literal(value);
  }
}
