package dev.grainline.processor.runner;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonParser;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.javagen.RowShape;
import dev.grainline.processor.literal.Literals;
import dev.grainline.processor.lower.Conversion;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.resolve.Types;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of one table as records. Values travel as text, which no driver bends. */
public final class RecordRows {
  private final SqlDialect dialect;
  private final Relation relation;
  private final RowShape.NestedRecord shape;
  private final Documents documents;

  /** A record and, if it is a version, when it held. */
  public record Dated(Record row, @Nullable Instant from, @Nullable Instant to) {}

  public RecordRows(SqlDialect dialect, Relation relation, Declarations declarations) {
    this.dialect = dialect;
    this.relation = relation;
    this.shape = RowShape.of(relation, declarations).orElseThrow();
    this.documents = new Documents(new Types(declarations, new Findings()));
  }

  /** A query for the rows, or none if there are none. Rows of a history are current since 1970. */
  public String values(List<Record> records) {
    return records.isEmpty()
        ? ""
        : records.stream().map(this::literals).collect(joining("), (", "VALUES (", ")"));
  }

  /** In the order of the grain, and then of time. */
  public List<Dated> read(Sandbox sandbox, Class<?> type) throws SQLException {
    List<Column> order =
        new ArrayList<>(
            relation.grain().isEmpty()
                ? relation.columns()
                : relation.grain().stream().map(relation::column).toList());
    if (relation.history()) {
      order.add(relation.validFrom());
    }
    return texts(sandbox, relation, order).stream()
        .map(
            row ->
                new Dated(
                    (Record) requireNonNull(record(shape, type, row)),
                    time(row, Relation::validFrom),
                    time(row, Relation::validTo)))
        .toList();
  }

  /** Each row by column, as text or a list of texts. */
  public static List<Map<String, @Nullable Object>> texts(
      Sandbox sandbox, Relation relation, List<Column> order) throws SQLException {
    SqlDialect dialect = sandbox.dialect();
    Conversion conversion = new Conversion(dialect, null, false);
    SqlPrinter printer = dialect.printer();
    List<Column> columns = relation.readableColumns();
    String query =
        "SELECT %s FROM %s AS t ORDER BY %s"
            .formatted(
                columns.stream()
                    .map(column -> asText(conversion, name("t", column.name()), column.type()))
                    .map(printer::oneLine)
                    .collect(joining(", ")),
                Quoting.dotted(relation.name().parts()),
                order.stream()
                    .map(
                        column ->
                            printer.oneLine(
                                    dialect.sortable(name("t", column.name()), column.type()))
                                + " NULLS LAST")
                    .collect(joining(", ")));
    return sandbox.query(
        query,
        result -> {
          Map<String, @Nullable Object> row = new LinkedHashMap<>();
          for (Column column : columns) {
            Object value = result.getObject(row.size() + 1);
            row.put(
                column.name(),
                value instanceof Array list ? Arrays.asList((Object[]) list.getArray()) : value);
          }
          return row;
        });
  }

  private static Expr asText(Conversion conversion, Expr value, ColumnType type) {
    ColumnType held = type.held();
    if (held instanceof ColumnType.ListOf list) {
      return conversion.dialect().mapList(value, item -> conversion.asText(item, list.element()));
    }
    return held.equals(type) || held.isText() || held.isNumber()
        ? conversion.asText(value, type)
        : conversion.asText(cast(value, held), held);
  }

  /** The type that a value must fit, which is that of the stand-in if the engine has one. */
  private ColumnType fitted(ColumnType type) {
    return type instanceof ColumnType.Native own && !dialect.type(own).equals(own.sql())
        ? own.standIn()
        : type.held();
  }

  private String literals(Record record) {
    Map<String, Expr> values = new HashMap<>();
    collect(shape, record, values);
    if (relation.history()) {
      values.put(relation.validFrom().name(), literal(Instant.EPOCH, relation.validFrom().type()));
    }
    return relation.readableColumns().stream()
        .map(
            column ->
                dialect
                    .printer()
                    .oneLine(cast(values.getOrDefault(column.name(), raw("NULL")), column.type())))
        .collect(joining(", "));
  }

  private void collect(RowShape.NestedRecord group, Object record, Map<String, Expr> values) {
    RecordComponent[] components = record.getClass().getRecordComponents();
    for (int at = 0; at < components.length; at++) {
      Object value = Components.get(record, components[at]);
      if (value != null && group.parts().get(at) instanceof RowShape.NestedRecord inner) {
        collect(inner, value, values);
      } else if (value != null && group.parts().get(at) instanceof RowShape.Leaf leaf) {
        try {
          values.put(leaf.column().name(), literal(value, leaf.column().type()));
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              relation.simpleName() + "." + leaf.column().path() + ": " + e.getMessage(), e);
        }
      }
    }
  }

  private Expr literal(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return type.equals(ColumnType.Decimal.UNSIZED) ? raw("NULL") : cast(raw("NULL"), type);
    }
    if (type instanceof ColumnType.Native own) {
      if (value instanceof BigDecimal number
          && number.stripTrailingZeros().scale() > own.decimals().orElse(Integer.MAX_VALUE)) {
        throw new IllegalArgumentException(
            number + " does not fit " + own.sql() + ". Give a value that does.");
      }
      return cast(literal(value, fitted(type)), type);
    }
    if (type.equals(ColumnType.Decimal.UNSIZED)) {
      return text(Scalars.text(value, type));
    }
    if (type.isOpaque()) {
      String text = Scalars.text(value, type);
      return dialect.literal(
          Literals.parse(text, type)
              .orElseThrow(
                  () -> new IllegalArgumentException(text + " is more than a table holds.")));
    }
    if (type instanceof ColumnType.ListOf list) {
      return raw(
          ((List<?>) value)
              .stream()
                  .map(item -> dialect.printer().oneLine(literal(item, list.element())))
                  .collect(joining(", ", "ARRAY[", "]")));
    }
    return cast(
        text(
            type instanceof ColumnType.Document
                ? documents.write(value, type).toString()
                : Scalars.text(value, type)),
        type);
  }

  private @Nullable Object record(
      RowShape.NestedRecord group, Class<?> type, Map<String, @Nullable Object> row) {
    if (!group.witnesses().isEmpty()
        && group.witnesses().stream().allMatch(column -> row.get(column.name()) == null)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      RowShape part = group.parts().get(values.size());
      values.add(
          part instanceof RowShape.Leaf leaf
              ? value(
                  row.get(leaf.column().name()),
                  leaf.column().type(),
                  Components.element(component))
              : record((RowShape.NestedRecord) part, component.getType(), row));
    }
    return Components.construct(type, values);
  }

  private @Nullable Object value(@Nullable Object text, ColumnType type, Class<?> element) {
    if (type instanceof ColumnType.Native own) {
      // The zeros that a stand-in pads a number with are not the value's.
      boolean padded = own.decimals().isEmpty() && !fitted(own).equals(own.held());
      return value(padded ? unpadded(text) : text, own.held(), element);
    }
    if (text instanceof List<?> items) {
      return items.stream().map(item -> value(item, type.element(), element)).toList();
    }
    if (text == null) {
      return null;
    }
    return type instanceof ColumnType.Document
        ? documents.read(JsonParser.parseString(text.toString()), type, element)
        : Scalars.value(text.toString(), type, element);
  }

  private @Nullable Instant time(
      Map<String, @Nullable Object> row, Function<Relation, Column> bound) {
    return relation.history()
        ? (Instant)
            value(row.get(bound.apply(relation).name()), ColumnType.Scalar.INSTANT, Instant.class)
        : null;
  }

  private static @Nullable Object unpadded(@Nullable Object text) {
    if (text instanceof List<?> items) {
      return items.stream().map(RecordRows::unpadded).toList();
    }
    return text == null
        ? null
        : new BigDecimal(text.toString()).stripTrailingZeros().toPlainString();
  }
}
