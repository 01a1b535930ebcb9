package dev.grainline.processor.laws;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Draws queries that hand a measure on from step to step, rightly or not. */
final class SumGrammar {
  private static final Set<String> ORDER = Set.of("oid");
  private static final List<String> LINE = List.of("oid", "n");
  private static final List<List<String>> GROUPS =
      List.of(
          List.of("oid"),
          List.of("oid"),
          List.of("sku"),
          List.of("oid", "sku"),
          LINE,
          List.of("oid", "n", "sku"),
          List.of());
  private static final String AS_OF = "valid_from <= TIMESTAMP '2024-01-20' AND ";

  /** What v stands for, and how to take its total from the detail. */
  enum Measure {
    FEES,
    BALANCES,
    QUANTITIES,
    ORDERS
  }

  private final Random random;
  private final boolean keepsTotal;
  private final String name;
  private int marts;

  /**
   * @param keepsTotal whether to leave out the steps that are meant to change the total
   */
  SumGrammar(Random random, boolean keepsTotal, String name) {
    this.random = random;
    this.keepsTotal = keepsTotal;
    this.name = name;
  }

  SumFlow flow(Measure measure) {
    SumFlow flow = start(measure);
    for (int steps = random.nextInt(4); steps > 0; steps--) {
      flow = step(flow, measure);
    }
    return flow;
  }

  SumFlow stored(SumFlow flow) {
    return flow.stored(name + "m" + marts++);
  }

  String aggregate() {
    return pick(
        "sum(v)",
        "sum(v)",
        "sum(v)",
        "avg(v)",
        "count(v)",
        "max(v)",
        "min(v)",
        "median(v)",
        "stddev_pop(v)",
        "quantile_disc(v, 0.4)",
        "sum(DISTINCT v)",
        "count(DISTINCT v)",
        "list_sum(list(v))",
        "arg_max(v, v)",
        "product(sign(v) + 1)",
        "mad(v)",
        "sum(v) FILTER (WHERE n = 1)",
        "sum(v) FILTER (WHERE sku = 'A')",
        "sum(CASE WHEN sku = 'B' THEN v ELSE 0 END)",
        "sum(CASE WHEN n = 1 THEN v END)",
        "length(string_agg(CAST(v AS INT), ''))",
        "covar_pop(v, v)",
        "sum(v) / count(DISTINCT oid)");
  }

  private SumFlow start(Measure measure) {
    String child = pick("raw.l", "raw.p");
    return switch (measure) {
      case FEES -> random.nextInt(3) == 0 ? ordersAlone(child) : feesByChild(child);
      case QUANTITIES ->
          new SumFlow(
              pick(
                  "SELECT oid, n, sku, qty AS v FROM raw.l",
                  "SELECT o.oid, l.n, l.sku, l.qty AS v FROM raw.o o JOIN raw.l l ON l.oid = o.oid",
                  "SELECT o.oid, x.n, x.sku, x.qty AS v FROM raw.o o, LATERAL (SELECT * FROM raw.l"
                      + " l WHERE l.oid = o.oid) x",
                  "SELECT l.oid, l.n, p.sku, l.qty AS v FROM raw.l l JOIN raw.p p ON p.oid = l.oid"
                      + pick("", " AND p.n = 1")),
              Set.copyOf(LINE),
              LINE);
      case ORDERS ->
          grouped(
              new SumFlow(
                  pick(
                      "SELECT oid, n, sku, oid AS v FROM raw.l",
                      "SELECT oid, 1 AS n, status AS sku, oid AS v FROM raw.o",
                      "SELECT l.oid, l.n, o.status AS sku, o.oid AS v FROM raw.l l JOIN raw.o o"
                          + " USING (oid)"),
                  ORDER,
                  LINE),
              pick(GROUPS),
              "count(DISTINCT v)");
      case BALANCES -> balances();
    };
  }

  private SumFlow ordersAlone(String child) {
    String where =
        pick(
            "",
            " WHERE EXISTS (SELECT 1 FROM %s c WHERE c.oid = o.oid)",
            " WHERE oid IN (SELECT oid FROM %s)",
            " SEMI JOIN %s USING (oid)",
            " JOIN (SELECT oid, max(qty) AS most FROM %s GROUP BY oid) USING (oid)",
            ", LATERAL (SELECT max(qty) AS most FROM %s c WHERE c.oid = o.oid)");
    return new SumFlow(
        "SELECT oid, 1 AS n, status AS sku, fee AS v FROM raw.o o" + where.replace("%s", child),
        ORDER,
        List.of("oid"));
  }

  private SumFlow feesByChild(String child) {
    String sql =
        pick(
            "SELECT o.oid, c.n, c.sku, o.fee AS v FROM raw.o o "
                + pick("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN")
                + " %s c ON c.oid = o.oid",
            "SELECT oid, n, sku, fee AS v FROM %s "
                + pick("JOIN", "LEFT JOIN", "FULL JOIN")
                + " raw.o USING (oid)",
            "SELECT c.oid, n, sku, fee AS v FROM %s c, raw.o o WHERE c.oid = o.oid"
                + pick("", " AND n = 1"),
            "SELECT c.oid, n, sku, fee AS v FROM %s c JOIN raw.o o ON c.oid = o.oid AND n = (SELECT"
                + " min(n) FROM %s m"
                + pick(")", " WHERE m.oid = o.oid)"),
            "SELECT oid, n, sku, (SELECT "
                + pick("fee", "max(fee)", "sum(fee)")
                + " FROM raw.o o WHERE o.oid = c.oid) AS v FROM %s c",
            "SELECT c.oid, n, sku, x.v FROM %s c, LATERAL (SELECT fee AS v FROM raw.o o WHERE o.oid"
                + " = c.oid) x",
            "SELECT o.oid, x.n, x.sku, "
                + pick("x.v", "o.fee AS v")
                + " FROM raw.o o, LATERAL (SELECT n, sku, o.fee AS v FROM %s c WHERE o.oid = c.oid"
                + pick("", " ORDER BY n LIMIT 1")
                + ") x",
            "SELECT o.oid, u.n, status AS sku, fee AS v FROM raw.o o JOIN (SELECT oid, list(n) AS"
                + " ns FROM %s GROUP BY oid) c USING (oid), unnest(c.ns) AS u(n)");
    return new SumFlow(sql.replace("%s", child), ORDER, LINE);
  }

  private SumFlow balances() {
    String all =
        "SELECT id AS oid, day(valid_from) AS n, 'A' AS sku, balance AS v FROM silver.account";
    String one = "SELECT id AS oid, 1 AS n, 'A' AS sku, balance AS v FROM ";
    String sql =
        pick(
            all,
            all + " WHERE valid_from <= TIMESTAMP '2024-01-20'",
            one
                + pick("silver.account", "(SELECT * FROM silver.account)")
                + " WHERE "
                + pick(
                    "valid_to IS NULL",
                    AS_OF + "(valid_to > TIMESTAMP '2024-01-20' OR valid_to IS NULL)",
                    AS_OF + "TIMESTAMP '2024-01-20' < coalesce(valid_to, TIMESTAMP '9999-01-01')",
                    "valid_to IS NULL OR balance > 0"),
            one
                + "(SELECT *, valid_to IS NULL AS latest FROM silver.account) WHERE "
                + pick("latest", "latest = true", "latest OR NOT latest"),
            one
                + "silver.account QUALIFY "
                + pick("row_number", "rank")
                + "() OVER (PARTITION BY id ORDER BY valid_from DESC) = 1",
            one
                + "(SELECT id, arg_max(balance, valid_from) AS balance FROM silver.account GROUP BY"
                + " id)");
    // Of all versions, a sum is meant to take the current one, which no later step can tell.
    return sql.startsWith(all) || sql.contains(" OR ") && !sql.contains(AS_OF)
        ? new SumFlow(sql, Optional.empty(), LINE, List.of())
        : new SumFlow(sql, ORDER, List.of("oid"));
  }

  private SumFlow step(SumFlow flow, Measure measure) {
    List<String> group = pick(GROUPS);
    boolean holdsThing = flow.thing().filter(group::containsAll).isPresent();
    String partition = group.isEmpty() ? "" : "PARTITION BY " + String.join(", ", group);
    String total =
        keepsTotal
            ? pick(
                "sum(v)",
                "sum(v)",
                "sum(v)",
                "avg(v)",
                "sum(DISTINCT v)",
                "list_sum(list(v))",
                "median(v)")
            : aggregate();
    return switch (random.nextInt(13)) {
      case 0 -> computed(flow, value());
      // A count is never NULL, so a later count of one per child would count the children.
      case 1 ->
          grouped(flow, group, total.startsWith("count") && group.contains("n") ? "max(v)" : total);
      case 2 ->
          holdsThing || !keepsTotal
              ? grouped(flow, group, pick("max(v)", "min(v)", "arg_max(v, v)"))
                  .carrying(flow.thing())
              : flow;
      case 3 ->
          holdsThing || !keepsTotal
              ? flow.then(
                  "SELECT * FROM %s QUALIFY row_number() OVER ("
                      + partition
                      + " ORDER BY n, oid, sku, v) = 1",
                  group)
              : flow;
      case 4 ->
          flow.then("SELECT DISTINCT " + columns(group, false) + ", v FROM %s", with(group, "v"))
              .carrying(flow.thing().filter(group::containsAll));
      case 5 -> window(flow, group, partition, total);
      case 6 -> rejoined(flow);
      case 7 -> united(flow, measure);
      case 8 -> levels(flow);
      case 9 ->
          flow.then(
              pick(
                  "WITH w AS %s SELECT * FROM w",
                  "WITH w AS %s, x AS (SELECT * FROM w) SELECT x.* FROM x",
                  "SELECT oid, n, sku, v FROM %s t ORDER BY v"));
      case 10 ->
          keepsTotal
              ? flow.then("SELECT oid, n, sku, v FROM %s UNPIVOT INCLUDE NULLS (v FOR what IN (v))")
              : flow.then(
                  "SELECT * FROM %s WHERE "
                      + pick("sku = 'A'", "n = 1", "v > 2", "sku IS NOT NULL"));
      default -> stored(flow);
    };
  }

  private static SumFlow computed(SumFlow flow, String value) {
    return flow.then("SELECT oid, n, sku, " + value + " AS v FROM %s")
        .carrying(flow.thing().filter(thing -> !value.contains("v / 2")));
  }

  private String value() {
    return keepsTotal
        ? pick(
            "v + 0",
            "coalesce(v, 0)",
            "abs(v)",
            "CAST(v AS DOUBLE)",
            "v * 1",
            "greatest(v, 0)",
            "[v][1]",
            "CASE WHEN sku = 'A' THEN v ELSE v END",
            "if(n = 1, v, v + 0)",
            "(SELECT v)",
            "unnest([v / 2, v / 2])",
            "v * (sku IS NOT DISTINCT FROM 'A')::INT + v * (sku IS DISTINCT FROM 'A')::INT")
        : pick(
            "v + 1",
            "-v",
            "round(v / 3, 1)",
            "CASE WHEN sku = 'A' THEN v END",
            "CASE WHEN n = 1 THEN v END",
            "v * (sku = 'B')::INT",
            "coalesce(nullif(v, 2), 7)",
            "{'a': v, 'b': sku}.a",
            "least(v, v * length(sku))",
            "v * v",
            "unnest([v, v])",
            "(SELECT v + 1)",
            "v * CASE WHEN sku = 'A' THEN 1 ELSE 0 END",
            "CAST(CAST(v AS VARCHAR) AS DOUBLE)",
            "list_extract([v, 0], 1 + (sku = 'A')::INT)");
  }

  private SumFlow grouped(SumFlow flow, List<String> group, String aggregate) {
    String by = group.isEmpty() ? "" : " GROUP BY " + pick(String.join(", ", group), "ALL");
    return flow.then(
            "SELECT " + columns(group, true) + ", " + aggregate + " AS v FROM %s" + by, group)
        .carrying(Optional.of(Set.copyOf(group)));
  }

  private SumFlow window(SumFlow flow, List<String> group, String partition, String aggregate) {
    boolean plain = aggregate.matches("\\w+\\((?!DISTINCT)[^()]*\\)");
    if (random.nextInt(3) == 0) {
      String other =
          pick(
              "sum(v) OVER (" + partition + " ORDER BY oid)",
              "first_value(v) OVER (" + partition + " ORDER BY v)",
              "max(v) OVER (" + partition + ")");
      // To pick one of several things is to leave the others out of the total.
      boolean picks =
          keepsTotal
              && !other.startsWith("sum")
              && flow.thing().filter(group::containsAll).isEmpty();
      return picks
          ? flow
          : flow.then("SELECT oid, n, sku, " + other + " AS v FROM %s").carrying(Optional.empty());
    }
    return flow.then(
            "SELECT oid, n, sku, "
                + (plain ? aggregate : "sum(v)")
                + " OVER ("
                + partition
                + ") AS v FROM %s")
        .carrying(Optional.of(Set.copyOf(group)));
  }

  private SumFlow rejoined(SumFlow flow) {
    return switch (random.nextInt(4)) {
      case 0 -> flow.then("SELECT t.* FROM %s t LEFT JOIN raw.o o ON o.oid = t.oid");
      case 1 ->
          flow.then(
              "SELECT t.* FROM %s t LEFT JOIN raw.p p ON p.oid = t.oid AND p.n = "
                  + pick("1", "t.n"));
      case 2 ->
          flow.then(
              "SELECT t.* FROM %s t LEFT JOIN raw.l l ON l.oid = t.oid AND l.sku = t.sku",
              SumFlow.ALL);
      default ->
          flow.then(
                  "SELECT t.oid, c.n, t.sku, t.v FROM %s t LEFT JOIN "
                      + pick("raw.l", "raw.p")
                      + " c ON c.oid = t.oid",
                  SumFlow.ALL)
              .carrying(flow.thing().filter(thing -> !thing.contains("n")));
    };
  }

  private SumFlow united(SumFlow flow, Measure measure) {
    if (keepsTotal || random.nextBoolean()) {
      SumFlow parts =
          flow.then(
              "SELECT * FROM %s WHERE sku = 'A' "
                  + pick("UNION ALL", "UNION")
                  + " SELECT * FROM %s WHERE sku IS DISTINCT FROM 'A'");
      // Branches that overlap by their filters are not seen, and each of these could be one level.
      return flow.mentions("'all'") ? flow : parts;
    }
    return flow.then(
        "SELECT * FROM %s "
            + pick("UNION ALL", "UNION", "UNION ALL BY NAME", "INTERSECT")
            + " SELECT * FROM ("
            + start(measure).sql()
            + ")",
        SumFlow.ALL);
  }

  private SumFlow levels(SumFlow flow) {
    String sets =
        pick(
            "ROLLUP (oid, sku)",
            "CUBE (oid, sku)",
            "GROUPING SETS ((oid), (sku))",
            "oid, ROLLUP (sku)",
            "GROUPING SETS ((oid, sku), ())");
    String all =
        "SELECT oid, 1 AS n, sku, sum(v) AS v, grouping(oid, sku) AS g FROM %s GROUP BY " + sets;
    String one =
        sets.contains("((oid), ")
            ? pick("g = 1", "g = 2", "g > 0")
            : pick("g = 0", "g = 0", "g <= 1", "g <> 2");
    String byHand =
        "SELECT 0 AS oid, 1 AS n, sku, sum(v) AS v FROM %s GROUP BY sku UNION ALL SELECT 0, 1,"
            + " 'all', sum(v) FROM %s";
    String sql =
        pick(
            "SELECT oid, n, sku, v FROM (" + all + ")" + pick("", " WHERE " + one, " WHERE " + one),
            "SELECT * FROM ("
                + byHand
                + ")"
                + pick("", " WHERE sku = 'all'", " WHERE sku IS DISTINCT FROM 'all'"));
    // A later step could take the label for a value of the data.
    return flow.mentions("'all'")
        ? flow
        : flow.then(sql, List.of("oid", "sku")).carrying(Optional.empty());
  }

  /** The three columns before v. Those outside the group are folded, or become constants. */
  private String columns(List<String> group, boolean folds) {
    return Stream.of("oid", "n", "sku")
        .map(
            column -> {
              String constant = column.equals("sku") ? "'A'" : "1";
              return group.contains(column)
                  ? column
                  : (folds && random.nextBoolean() ? "min(" + column + ")" : constant)
                      + " AS "
                      + column;
            })
        .collect(joining(", "));
  }

  private static List<String> with(List<String> columns, String more) {
    return Stream.concat(columns.stream(), Stream.of(more)).toList();
  }

  private String pick(String... options) {
    return pick(List.of(options));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
