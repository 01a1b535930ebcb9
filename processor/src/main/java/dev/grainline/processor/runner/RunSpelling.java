package dev.grainline.processor.runner;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.text;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.Spelling;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Moment;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Fills the holes with the values of one run. */
record RunSpelling(SqlDialect dialect, Expr thisTable, LoadedRange range, LocalDateTime now)
    implements Spelling {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** The SQL needs something that only SQLMesh has. */
  static final class NeedsSqlMesh extends RuntimeException {
    private static final long serialVersionUID = 1;

    NeedsSqlMesh(String what) {
      super(what);
    }
  }

  String print(Select query) {
    return new SqlPrinter(dialect::type, hole -> hole.in(this)).print(query);
  }

  @Override
  public Expr table(TableName name) {
    return new Expr.Name(name.parts());
  }

  @Override
  public Expr time(Moment moment) {
    LocalDateTime time =
        switch (moment.edge()) {
          case START -> range.start();
          case END -> range.end().minus(1, ChronoUnit.MICROS);
          case RUN -> now;
        };
    int micros = time.get(ChronoField.MICRO_OF_SECOND);
    String stamp =
        SECONDS.format(time) + (micros == 0 ? "" : String.format(Locale.ROOT, ".%06d", micros));
    Instant instant = time.toInstant(ZoneOffset.UTC);
    return switch (moment.notation()) {
      case DATE -> cast(text(time.toLocalDate().toString()), ColumnType.Scalar.DATE);
      case TIMESTAMP -> cast(text(stamp), ColumnType.Scalar.INSTANT);
      case ZONED -> cast(text(stamp + "+00:00"), ColumnType.Scalar.ZONED);
      case DATE_TEXT -> text(time.toLocalDate().toString());
      case TIMESTAMP_TEXT -> text(stamp);
      case ZONED_TEXT -> text(stamp + "+00:00");
      case SECONDS ->
          raw(
              instant.getEpochSecond()
                  + (micros == 0 ? ".0" : String.format(Locale.ROOT, ".%06d", micros)));
      case MILLISECONDS -> raw(instant.toEpochMilli());
      case HOUR -> raw(time.getHour());
    };
  }

  /** In brackets, since a minus before a negative number would start a comment. */
  @Override
  public Expr variable(String name, Expr fallback) {
    return fallback instanceof Expr.Raw number && number.sql().startsWith("-")
        ? Exprs.call("", fallback)
        : fallback;
  }

  @Override
  public Expr macro(String name) {
    throw new NeedsSqlMesh("it calls the macro @" + name);
  }

  @Override
  public Expr fileRows(Expr path, FileShape file) {
    throw new IllegalStateException("The rows of files are given");
  }
}
