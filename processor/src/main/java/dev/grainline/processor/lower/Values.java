package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static java.util.Objects.requireNonNull;
import static java.util.function.UnaryOperator.identity;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.LongNumbers;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads values from the tables of one FROM clause.
 *
 * @param subject names the model in failures
 * @param aliases of the tables, by the references that lead to them
 * @param external those of them that the project declares external
 */
public record Values(
    SqlDialect dialect,
    String subject,
    Map<List<String>, String> aliases,
    Set<List<String>> external) {
  static final String LIST = Identifiers.HELPER_PREFIX + "unnested";
  static final String ELEMENT = Identifiers.HELPER_PREFIX + "element";
  private static final String UTC = "The time in UTC, whether its column has a zone or not.";
  private static final int MOST_SPELLINGS = 8;

  public static Values of(SqlDialect dialect, String subject, String alias) {
    return new Values(dialect, subject, Map.of(List.of(), alias), Set.of());
  }

  /** For a select list: the raw value, in exactly the type that the derivation starts from. */
  Expr exactValue(Derivation derivation) {
    ColumnType type = derivation.from();
    if (derivation.value() instanceof Value.Read read
        && read.foreign()
        && !type.isJson()
        && type.element() != ColumnType.Scalar.INSTANT) {
      Expr column = name(requireNonNull(aliases.get(read.via())), read.column());
      return external.contains(read.via()) ? new Hole.AsDeclared(column, type) : cast(column, type);
    }
    return rawValue(derivation);
  }

  private Expr rawValue(Derivation derivation) {
    Value value = derivation.value();
    ColumnType type = derivation.from();
    if (value instanceof Value.JsonField field) {
      if (derivation.to().outgrowsDouble()) {
        return value(value, type, this::quoted);
      }
      ColumnType kept = derivation.to().element();
      if (!field.scalar() && (kept.isJson() || derivation.to().isText())) {
        return Routine.call(
            "restore_numbers",
            "Takes off the marks of mark_numbers.",
            value(value, type, this::marked),
            new LongNumbers(dialect)::restored);
      }
    }
    return value(value, type, identity());
  }

  private Expr quoted(Expr json) {
    return Routine.call(
        "quote_numbers",
        "Makes strings of the numbers that JSON functions would round.",
        json,
        new LongNumbers(dialect)::quoted);
  }

  private Expr marked(Expr json) {
    return Routine.call(
        "mark_numbers",
        "Makes marked strings of the numbers that JSON functions would round.",
        json,
        new LongNumbers(dialect)::marked);
  }

  /** The array to unnest, from a list or from JSON. */
  Expr elements(Derivation list) {
    ColumnType declared = list.to().element();
    ColumnType element = declared.isJson() ? ColumnType.Scalar.JSON : ColumnType.Scalar.TEXT;
    ColumnType array = list.from().isJson() ? new ColumnType.ListOf(element) : list.to();
    // The conversion to a list of JSON takes the marks off again.
    UnaryOperator<Expr> prepare =
        declared.outgrowsDouble() || declared.equals(ColumnType.Decimal.UNSIZED)
            ? this::quoted
            : declared.isJson() && list.value() instanceof Value.JsonField
                ? this::marked
                : identity();
    return new Converter(dialect)
        .convert(
            value(list.value(), list.from(), prepare),
            new Derivation(list.value(), list.from(), array),
            subject + ".@Unnest");
  }

  Expr column(List<String> via, Relation relation, Column column) {
    return value(
        new Value.Read(via, column.name(), relation.isForeign()), column.type(), identity());
  }

  /** The converted value; a bad one fails the statement. */
  Expr converted(Derivation derivation, String what) {
    Converter converter = new Converter(dialect);
    return converter.convert(
        converter.clean(rawValue(derivation), derivation), derivation, subject + "." + what);
  }

  public Expr user(UserSql sql) {
    return user(sql, new Hole.ThisTable());
  }

  Expr user(UserSql sql, Expr thisModel) {
    return new Expr.User(
        IntStream.range(0, sql.parts().size())
            .mapToObj(at -> piece(sql.parts(), at, thisModel))
            .toList());
  }

  private Expr piece(List<UserSql.Part> parts, int at, Expr thisModel) {
    UserSql.Part part = parts.get(at);
    if (part instanceof UserSql.Use use) {
      Expr value = use(use, at + 1 < parts.size() && parts.get(at + 1).written().equals("["));
      boolean afterLambda =
          parts.subList(0, at).stream()
              .map(UserSql.Part::written)
              .collect(joining())
              .matches("(?is).*(->|lambda).*");
      return afterLambda ? new Hole.InLambda(value) : value;
    }
    if (part instanceof UserSql.ProjectVariable variable) {
      Literal fallback = variable.fallback();
      return new Hole.Variable(
          variable.name(), fallback.type().isText() ? text(fallback.text()) : raw(fallback.text()));
    }
    if (part instanceof UserSql.Time time) {
      return new Hole.RunTime(time.moment());
    }
    if (part instanceof UserSql.MacroName macro) {
      return new Hole.TargetMacro(macro.name());
    }
    if (part instanceof UserSql.TablePart table) {
      return new Hole.NamedTable(table.table(), table.text(), table.narrowed());
    }
    if (part instanceof UserSql.Respelled respelled) {
      return raw(respelled.text());
    }
    return part instanceof UserSql.ThisModel
        ? thisModel
        : part instanceof UserSql.LineBreak ? new Expr.NewLine() : raw(part.written());
  }

  /** The user's own spelling, wherever it means the right thing. */
  private Expr use(UserSql.Use use, boolean indexed) {
    Expr value = converted(use.derivation(), use.written());
    if (value instanceof Expr.Name name
        && aliases.size() == 1
        && use.written().equals(name.parts().get(1))) {
      return raw(use.written());
    }
    // PostgreSQL takes an index only after a name or a bracket.
    return indexed ? call("", value) : value;
  }

  /** {@code prepare} is applied to the JSON document that the value is, or is taken from. */
  private Expr value(Value value, ColumnType type, UnaryOperator<Expr> prepare) {
    if (value instanceof Value.Read read) {
      Expr column = name(requireNonNull(aliases.get(read.via())), read.column());
      Expr typed = read.foreign() ? foreign(column, type) : column;
      return type.isJson() ? prepare.apply(typed) : typed;
    }
    if (value instanceof Value.JsonField field) {
      Expr document = value(field.document(), ColumnType.Scalar.JSON, prepare);
      List<Expr> tries =
          spellings(field.steps()).stream()
              .map(
                  keys ->
                      field.scalar()
                          ? dialect.jsonScalar(document, keys)
                          : dialect.jsonPart(document, keys))
              .toList();
      return tries.size() == 1 ? tries.get(0) : new Expr.Call("COALESCE", tries);
    }
    if (value instanceof Value.Expression expression) {
      return user(expression.sql());
    }
    return prepare.apply(name(LIST, ELEMENT));
  }

  private Expr foreign(Expr column, ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return list.element() == ColumnType.Scalar.INSTANT
          ? Routine.call(
              "utc_list", UTC, column, times -> dialect.mapList(times, dialect::foreignInstant))
          : cast(column, type);
    }
    return type.isText()
        ? dialect.foreignText(column)
        : type.isJson()
            ? dialect.foreignJson(column)
            : type == ColumnType.Scalar.INSTANT
                ? Routine.call("utc", UTC, column, dialect::foreignInstant)
                : column;
  }

  /** Every mix of spellings along a path, or just the two pure ones if the mixes are many. */
  private static List<List<String>> spellings(List<List<String>> steps) {
    List<List<String>> paths = List.of(List.of());
    for (List<String> keys : steps) {
      paths =
          paths.stream()
              .flatMap(
                  path ->
                      keys.stream()
                          .map(key -> Stream.concat(path.stream(), Stream.of(key)).toList()))
              .toList();
      if (paths.size() > MOST_SPELLINGS) {
        return List.of(
            steps.stream().map(step -> step.get(0)).toList(),
            steps.stream().map(step -> step.get(step.size() - 1)).toList());
      }
    }
    return paths;
  }
}
