package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Maps;
import dev.grainline.processor.run.Scenario;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Objects;
import java.util.StringJoiner;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;

/** The metrics of the {@link Store}, asked over JDBC after one plan and one run of SQLMesh. */
class MetricsIT extends Scenario implements TwelveFaults, TypedValues {
  private MetricPlanner planner;
  private Abroad session;

  @Override
  protected void play() {
    planner = install(Store.RECORDS);
    Store.build(project, engine);
  }

  @Override
  public MetricPlanner planner() {
    return planner;
  }

  /** SQLMesh must let go of a DuckDB file first. */
  @Override
  public Connection connection() throws SQLException {
    session = session == null ? Abroad.connect(project.releaseToJdbc()) : session;
    return session.connection();
  }

  @AfterParameterizedClassInvocation
  void disconnect() throws SQLException {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  @Test
  void aMartHoldsFormulasEarlierAndRunningValuesAndShares() throws SQLException {
    assertTable(
        "month, segment, revenue, orders, buyers, units, per_unit, revenue_before, revenue_to_date,"
            + " share FROM gold.mart_monthly",
        """
        2023-01-01 | pro    | 8.00  | 1 | 1 | 0  | NULL  | 0.00  | 8.00  | 1.0000
        2024-01-01 | retail | 30.00 | 2 | 1 | 6  | 5.00  | 0.00  | 30.00 | 1.0000
        2024-02-01 | pro    | 80.00 | 2 | 2 | 11 | 7.27  | 0.00  | 80.00 | 0.6667
        2024-02-01 | retail | 40.00 | 1 | 1 | 4  | 10.00 | 30.00 | 40.00 | 0.3333
        2024-04-01 | pro    | 0.25  | 1 | 1 | 0  | NULL  | 0.00  | 80.25 | 0.0476
        2024-04-01 | NULL   | 5.00  | 1 | 1 | 7  | 0.71  | 0.00  | 5.00  | 0.9524
        NULL       | NULL   | 1.00  | 1 | 0 | 8  | 0.13  | NULL  | NULL  | 1.0000
        """);
  }

  @Test
  void aMartHoldsABalanceAndBuyersSoFarByFiscalQuarter() throws SQLException {
    assertTable(
        "quarter, stock, mean_order, buyers_so_far, revenue_year_ago FROM gold.mart_quarterly",
        """
        2022-11-01 | NULL | 8.00  | 1    | 0.00
        2023-11-01 | 130  | 15.00 | 2    | 8.00
        2024-02-01 | 70   | 25.05 | 3    | 0.00
        NULL       | NULL | 1.00  | NULL | NULL
        """);
  }

  @Test
  void aMartWithConditionsHoldsATrailingValueAndIsNeverRead() throws SQLException {
    assertTable(
        "week, revenue, fortnight FROM gold.mart_weekly",
        """
        2024-01-14 | 10.00 | 10.00
        2024-01-28 | 50.00 | 50.00
        2024-02-25 | 90.00 | 90.00
        2024-03-31 | 5.00  | 5.00
        2024-04-07 | 0.25  | 5.25
        """);
    assertThat(readsMart(MetricRequest.of("revenue", "fortnight").by("time.week"))).isFalse();
  }

  @Test
  void aStepBackOverADayThatAMonthLacksGivesNull() throws SQLException {
    spareTrino();
    assertAnswer(
        MetricRequest.of("twiceBefore")
            .by("time.day")
            .where(Filter.between("time.day", "2024-03-31", "2024-04-01"))
            .fillPeriods(),
        "2024-03-31 | NULL\n2024-04-01 | 30.00");
  }

  @Test
  void fillingUpToTheLastRowHasItsLimitToo() throws SQLException {
    spareTrino();
    LocalDate first = LocalDate.of(2024, 4, 7).minusDays(9_999);
    MetricRequest daily = MetricRequest.of("orders").by("time.day").fillPeriods().limit(1);
    assertAnswer(daily.where(Filter.atLeast("time.day", first)), first + " | 0");
    MetricPlan longer = planner.plan(daily.where(Filter.atLeast("time.day", first.minusDays(1))));
    assertThat(assertThrows(SQLException.class, () -> longer.rows(connection())).getMessage())
        .contains("at most 10000 periods");
  }

  @Test
  void aPolicyReachesEveryFactAndTotal() throws SQLException {
    assertAnswer(
        MetricRequest.of("share", "units", "refunded")
            .by("time.month", "customer.segment")
            .policy(Filter.is("customer.segment", "retail")),
        """
        2024-01-01 | retail | 1.0000 | 6 | 0.00
        2024-02-01 | retail | 1.0000 | 4 | 3.00
        """);
  }

  @Test
  void aPolicyOnTimeHidesTheEarlierRowsThatAMartHasSeen() throws SQLException {
    spareTrino();
    assertAnswer(
        MetricRequest.of("revenueBefore", "units")
            .by("time.month", "customer.segment")
            .policy(Filter.is("time.month", "2024-02-01")),
        """
        2024-02-01 | pro    | 0.00 | 11
        2024-02-01 | retail | 0.00 | 4
        """);
  }

  @Test
  void aRequestInJsonFiltersOrdersAndLimits() throws SQLException {
    spareTrino();
    assertAnswer(
        MetricRequest.fromJson(
            """
            {"metrics": ["revenue", "units"], "by": ["time.month"],
             "where": [{"name": "time.month", "atLeast": "2024-01-01"},
                       {"anyOf": [{"name": "customer.segment", "in": ["pro"]}, {"name": "customer.segment", "isNull": true}]}],
             "having": [{"name": "revenue", "lessThan": 80}],
             "orderBy": [{"name": "revenue", "descending": true}], "limit": 2, "fillPeriods": true,
             "paths": [{"dimension": "customer.segment", "source": "LineMetrics", "path": "order.customer.segment"}]}
            """),
        "2024-04-01 | 5.25 | 7\n2024-01-01 | 0.00 | 0");
  }

  @Test
  @Order(LAST)
  void anEnvironmentHasMartsOfItsOwnOverTheSameSources() throws SQLException {
    spareTrino();
    disconnect();
    MetricPlanner production = planner;
    planner =
        install(
            Store.RECORDS.replace(
                "time = \"orderedAt\"", "time = \"orderedAt\", where = \"status = 'paid'\""));
    project.planWith("include_unmodified", "My-Dev", "2024-03-02").succeeded();
    MetricRequest revenue = MetricRequest.of("revenue");
    assertThat(readsMart(revenue)).isTrue();
    assertAnswer(revenue.environment("My-Dev"), "128.00");
    assertAnswer(revenue.environment("My-Dev").fromDetail(), "128.00");
    // The customers are unmodified, and so would have no view in the environment.
    assertAnswer(
        revenue.environment("My-Dev").by("customer.segment").fromDetail(),
        "pro | 58.00\nretail | 70.00");
    planner = production;
    assertAnswer(revenue.environment("prod"), "164.25");
  }

  private MetricPlanner install(String records) {
    Compiled compiled = Compiled.of(engine.dialect(), Store.PACKAGE, records);
    // These models only audit the sources' references, and each costs seconds on Trino.
    project.install(
        Maps.filterKeys(compiled.output().files(), path -> !path.endsWith("__checks.sql")));
    return compiled.planner();
  }

  private void assertTable(String selected, String rows) throws SQLException {
    assertThat(
            Sandbox.in(connection(), engine.dialect())
                .query(
                    "SELECT " + selected,
                    row -> {
                      StringJoiner cells = new StringJoiner("|");
                      for (int at = 1; at <= row.getMetaData().getColumnCount(); at++) {
                        cells.add(Objects.toString(row.getString(at), "NULL"));
                      }
                      return cells.toString();
                    }))
        .containsExactlyElementsIn(rows.replace(" ", "").lines().toList());
  }
}
