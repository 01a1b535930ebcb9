package dev.grainline.processor.format;

import dev.grainline.TimeGrain;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.TimeStep;
import java.util.function.Function;
import java.util.stream.Stream;

/** What stands for each constant in a stored file. A tag outlives its constant's name. */
final class Tags {
  private Tags() {}

  /** Throws if no constant has the tag. */
  static <E> E find(E[] constants, Function<E, String> tagOf, String tag) {
    return Stream.of(constants)
        .filter(each -> tagOf.apply(each).equals(tag))
        .findFirst()
        .orElseThrow();
  }

  static String of(Relation.Owner value) {
    return switch (value) {
      case GRAINLINE -> "GRAINLINE";
      case EXTERNAL -> "EXTERNAL";
      case MANAGED -> "MANAGED";
    };
  }

  static String of(ColumnType.Scalar value) {
    return switch (value) {
      case TEXT -> "TEXT";
      case JSON -> "JSON";
      case BOOLEAN -> "BOOLEAN";
      case SHORT -> "SHORT";
      case INT -> "INT";
      case LONG -> "LONG";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case DATE -> "DATE";
      case UUID -> "UUID";
      case INSTANT -> "INSTANT";
      case ZONED -> "ZONED";
      case WALL_CLOCK -> "WALL_CLOCK";
      case BYTES -> "BYTES";
      case TIME -> "TIME";
      case DURATION -> "DURATION";
      case UNKNOWN -> "UNKNOWN";
    };
  }

  static String of(Additivity value) {
    return switch (value) {
      case QUANTITY -> "QUANTITY";
      case TOTAL -> "TOTAL";
      case FLAG -> "FLAG";
      case AVERAGE -> "AVERAGE";
      case RATIO -> "RATIO";
      case RATIO_OF_TOTALS -> "RATIO_OF_TOTALS";
      case STATISTIC -> "STATISTIC";
      case RUNNING_TOTAL -> "RUNNING_TOTAL";
      case MERGED -> "MERGED";
    };
  }

  static String of(Repetition value) {
    return switch (value) {
      case COPY -> "COPY";
      case DISTINCT_COUNT -> "DISTINCT_COUNT";
      case RUNNING_TOTAL -> "RUNNING_TOTAL";
      case BALANCE -> "BALANCE";
      case VERSION -> "VERSION";
      case POSSIBLE_COPY -> "POSSIBLE_COPY";
    };
  }

  static String of(TimeStep value) {
    return switch (value) {
      case INSTANT -> "INSTANT";
      case FIVE_MINUTE -> "FIVE_MINUTE";
      case QUARTER_HOUR -> "QUARTER_HOUR";
      case HALF_HOUR -> "HALF_HOUR";
      case HOUR -> "HOUR";
      case DAY -> "DAY";
      case WEEK -> "WEEK";
      case MONTH -> "MONTH";
      case QUARTER -> "QUARTER";
      case YEAR -> "YEAR";
    };
  }

  static String of(TimeGrain value) {
    return switch (value) {
      case DAY -> "day";
      case WEEK -> "week";
      case MONTH -> "month";
      case QUARTER -> "quarter";
      case YEAR -> "year";
    };
  }

  /** The manifest's name for a type, which is how Java writes it. */
  static String label(ColumnType type) {
    if (type instanceof ColumnType.Decimal decimal) {
      return decimal.precision() == 0
          ? "BigDecimal"
          : "BigDecimal(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    if (type instanceof ColumnType.ListOf list) {
      return "List<" + label(list.element()) + ">";
    }
    if (type instanceof ColumnType.Native own) {
      return "@SqlType(\"" + own.sql() + "\")";
    }
    if (type instanceof ColumnType.Enumerated choice) {
      return Identifiers.simpleName(choice.javaName());
    }
    if (type instanceof ColumnType.Document document) {
      String record = Identifiers.simpleName(document.record());
      return document.many() ? "List<" + record + ">" : record;
    }
    return switch ((ColumnType.Scalar) type) {
      case TEXT -> "String";
      case JSON -> "@Json String";
      case BOOLEAN -> "boolean";
      case SHORT -> "short";
      case INT -> "int";
      case LONG -> "long";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case DATE -> "LocalDate";
      case UUID -> "UUID";
      case INSTANT -> "Instant";
      case ZONED -> "OffsetDateTime";
      case WALL_CLOCK -> "LocalDateTime";
      case BYTES -> "byte[]";
      case TIME -> "LocalTime";
      case DURATION -> "Duration";
      case UNKNOWN -> "?";
    };
  }

  /** The manifest's name for how a table is made. */
  static String kind(Model model) {
    Kind kind = model.kind();
    if (model.relation().isForeign()) {
      return of(model.relation().owner());
    }
    if (kind instanceof Kind.History history) {
      return history.observedAt() != null
          ? "SCD_TYPE_2_BY_SNAPSHOT"
          : history.updatedAt() == null ? "SCD_TYPE_2_BY_COLUMN" : "SCD_TYPE_2_BY_TIME";
    }
    if (kind instanceof Kind.Full) {
      return model.body() instanceof Body.SeedFile seed && seed.isPlainText() ? "SEED" : "FULL";
    }
    return kind instanceof Kind.ByKey
        ? "INCREMENTAL_BY_UNIQUE_KEY"
        : kind instanceof Kind.ByTime ? "INCREMENTAL_BY_TIME_RANGE" : "VIEW";
  }
}
