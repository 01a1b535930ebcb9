package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import dev.grainline.TimeGrain;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.usersql.binding.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the analysis knows about SQL's functions. */
final class Functions {
  static final Set<String> VOLATILE =
      Set.of(
          "random",
          "rand",
          "uuid",
          "uuidv4",
          "uuidv7",
          "gen_random_uuid",
          "nextval",
          "currval",
          "clock_timestamp",
          "shuffle");
  static final Set<String> MULTIPLY_ROWS =
      Set.of("unnest", "unlist", "generate_subscripts", "regexp_split_to_table");

  /** Functions that give different results for different arguments, collisions aside. */
  static final Set<String> KEEP_APART = Set.of("row", "struct_pack", "md5", "sha1", "sha256");

  /** Aggregates that DuckDB lacks, or has as macros. */
  static final Set<String> OTHER_AGGREGATES =
      Set.of(
          "json_agg",
          "jsonb_agg",
          "json_object_agg",
          "jsonb_object_agg",
          "every",
          "percentile_cont",
          "percentile_disc",
          "approx_distinct",
          "approx_percentile",
          "map_agg",
          "multimap_agg",
          "map_union",
          "checksum",
          "reduce_agg",
          "json_group_array",
          "json_group_object",
          "geomean",
          "geometric_mean",
          "weighted_avg",
          "wavg",
          "count_if");

  private static final Set<String> TEXT =
      Set.of(
          "lower",
          "upper",
          "trim",
          "ltrim",
          "rtrim",
          "substr",
          "substring",
          "concat_ws",
          "replace",
          "split_part",
          "md5",
          "left",
          "right",
          "regexp_replace",
          "strftime",
          "->>",
          "lpad",
          "rpad");
  private static final Set<String> WHOLE =
      Set.of(
          "count",
          "count_star",
          "count_if",
          "length",
          "row_number",
          "rank",
          "dense_rank",
          "ntile",
          "floor",
          "ceil",
          "ceiling",
          "sign",
          "date_diff",
          "datediff",
          "year",
          "quarter",
          "month",
          "week",
          "day");
  private static final Set<String> LIKE_OPERANDS =
      Set.of(
          "min",
          "max",
          "any_value",
          "arbitrary",
          "first",
          "last",
          "sum",
          "abs",
          "greatest",
          "least",
          "nullif",
          "ifnull",
          "first_value",
          "last_value",
          "lag",
          "lead");
  private static final Set<String> LISTING = Set.of("list", "array_agg", "list_value");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "%", "//");

  private Functions() {}

  static Family family(Node call, List<Datum> arguments) {
    String name = call.function();
    // The engine may have its own function of that name, as lower is for a range.
    if (!LIKE_OPERANDS.contains(name)
        && !name.matches("concat|\\|\\|")
        && common(arguments) == Family.NATIVE) {
      return Family.OTHER;
    }
    boolean labelled =
        name.matches("concat|\\|\\|")
            && !arguments.isEmpty()
            && arguments.get(0).family() == Family.TEXT
            && !arguments.get(0).outline().equals(Outline.ANY)
            && arguments.stream().allMatch(argument -> argument.family() != Family.OTHER);
    if (TEXT.contains(name)
        || labelled
        || (name.equals("||") && common(arguments) == Family.TEXT)) {
      return Family.TEXT;
    }
    if (name.equals("hash")) {
      return Family.UNSIGNED;
    }
    List<Node> nodes = call.list("children");
    boolean rounds =
        (name.equals("round") || name.equals("trunc"))
            && (nodes.size() == 1
                || (nodes.size() == 2 && nodes.get(1).constant().matches("0|-[0-9]+")));
    if (WHOLE.contains(name) || rounds) {
      return Family.WHOLE;
    }
    if (period(call).isPresent()) {
      return arguments.get(arguments.size() - 1).family() == Family.ZONED
          ? Family.ZONED
          : Family.DATE;
    }
    Family shared = common(arguments);
    if (LISTING.contains(name)) {
      return shared.inList();
    }
    if (shared == Family.UNSIGNED && ARITHMETIC.contains(name)) {
      return Family.WHOLE;
    }
    return LIKE_OPERANDS.contains(name) || (ARITHMETIC.contains(name) && shared.isNumber())
        ? shared
        : Family.OTHER;
  }

  /** The family that all the values have, NULLs aside. */
  static Family common(List<Datum> values) {
    Set<Family> families =
        values.stream().map(Datum::family).filter(family -> family != Family.NULL).collect(toSet());
    if (families.size() > 1) {
      if (!families.stream().allMatch(Family::isNumber)) {
        return Family.OTHER;
      }
      return families.contains(Family.FLOATING)
          ? Family.FLOATING
          : families.contains(Family.DECIMAL) ? Family.DECIMAL : Family.WHOLE;
    }
    return families.stream().findFirst().orElse(values.isEmpty() ? Family.OTHER : Family.NULL);
  }

  /** The family of a type in a syntax tree. */
  static Family family(Node type) {
    return switch (type.text("id")) {
      case "VARCHAR" -> type.child("type_info").isPresent() ? Family.OTHER : Family.TEXT;
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT" -> Family.WHOLE;
      case "DECIMAL" ->
          type.child("type_info").filter(info -> info.is("scale", "0")).isPresent()
              ? Family.WHOLE
              : Family.DECIMAL;
      case "BOOLEAN" -> Family.BOOLEAN;
      case "UUID" -> Family.UUID;
      case "DATE" -> Family.DATE;
      case "TIMESTAMP" -> Family.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE" -> Family.ZONED;
      case "NULL" -> Family.NULL;
      default -> Family.OTHER;
    };
  }

  private static Optional<TimeGrain> period(Node call) {
    if (!Set.of("date_trunc", "datetrunc").contains(call.function())
        || call.list("children").size() != 2) {
      return Optional.empty();
    }
    String unit = call.list("children").get(0).constant();
    return Stream.of(TimeGrain.values())
        .filter(period -> period.name().equalsIgnoreCase(unit))
        .findFirst();
  }
}
