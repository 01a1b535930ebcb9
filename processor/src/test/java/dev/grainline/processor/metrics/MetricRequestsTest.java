package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.runtime.MetricRequestException.Reason.AMBIGUOUS;
import static dev.grainline.runtime.MetricRequestException.Reason.BAD_VALUE;
import static dev.grainline.runtime.MetricRequestException.Reason.MALFORMED;
import static dev.grainline.runtime.MetricRequestException.Reason.MIXED_UNITS;
import static dev.grainline.runtime.MetricRequestException.Reason.POLICY;
import static dev.grainline.runtime.MetricRequestException.Reason.TOO_LARGE;
import static dev.grainline.runtime.MetricRequestException.Reason.UNKNOWN_NAME;
import static dev.grainline.runtime.MetricRequestException.Reason.UNREACHABLE;
import static dev.grainline.runtime.MetricRequestException.Reason.WRONG_PERIOD;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.Dialect;
import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import dev.grainline.runtime.MetricRequestException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a planner refuses, and what it offers instead. No database is needed. */
class MetricRequestsTest {
  private static final MetricPlanner PLANNER =
      Compiled.of(
              Dialect.DUCKDB,
              Store.PACKAGE,
              Store.RECORDS
                  + """
                  @Source("store.transfers")
                  record Transfer(
                      @Grain String id, String currency, @Unit(in = "currency") long amount, LocalDate day,
                      @References(value = Customer.class, current = true) String payerId,
                      @References(value = Customer.class, current = true) String payeeId,
                      @References(Order.class) String debitId, @References(Order.class) String creditId) {}
                  @Entity(from = Specimen.class) record Painted(@Grain String label, Colour colour) {}
                  @Metrics(of = Painted.class) record PaintedMetrics(@Count long painted) {}
                  @Metrics(of = Transfer.class, time = "day") @TimeAxis
                  record TransferMetrics(
                      @Count long transfers, @Sum("amount") long moved,
                      @Count @Where("id IN (SELECT id FROM store.refunds)") long returns,
                      @Share(value = "transfers", within = "currency") Double ofCurrency) {}
                  """
                  + IntStream.range(0, 101)
                      .mapToObj(at -> "@Count long count" + at)
                      .collect(joining(", ", "@Metrics(of = Specimen.class) record Many(", ") {}")))
          .planner();

  private static final MetricRequest REVENUE = MetricRequest.of("revenue");

  @Test
  void anUnknownNameGetsASuggestion() {
    MetricRequestException metric = refused(MetricRequest.of("revenu"), UNKNOWN_NAME, "revenu");
    assertThat(metric).hasMessageThat().containsMatch("mean.*revenue");
    assertThat(metric.alternatives()).isEqualTo(PLANNER.metrics());
    MetricRequestException dimension =
        refused(REVENUE.by("customer.segmnt"), UNKNOWN_NAME, "customer.segmnt");
    assertThat(dimension).hasMessageThat().containsMatch("mean.*customer.segment");
    assertThat(dimension.alternatives()).isEqualTo(PLANNER.dimensions("revenue"));
    assertThat(refused(REVENUE.orderBy("orders"), UNKNOWN_NAME, "orders").alternatives())
        .containsExactly("revenue");
    refused(REVENUE.where(Filter.is("1 = 1 OR status", "x")), UNKNOWN_NAME, "1 = 1 OR status");
  }

  @Test
  void aDimensionOutOfAFactsReachIsRefusedWithThoseThatWork() {
    MetricRequest both = MetricRequest.of("revenue", "units");
    List<String> offered = refused(both.by("sku"), UNREACHABLE, "sku").alternatives();
    assertThat(offered).containsAtLeast("time.month", "status", "customer.segment");
    assertThat(offered).isEqualTo(PLANNER.dimensions("revenue", "units"));
    offered.forEach(
        name -> assertThat(PLANNER.plan(both.by(name)).columns().get(0).name()).isEqualTo(name));
    refused(both.where(Filter.is("sku", "A")), UNREACHABLE, "sku");
    refused(MetricRequest.of("specimens").by("time.day"), UNREACHABLE, "time.day");
    refused(MetricRequest.of("revenue", "transfers").by("time.day"), UNREACHABLE, "time.day");
  }

  @Test
  void severalPathsAreListedAndOneCanBeChosen() {
    MetricRequest request = MetricRequest.of("revenue", "transfers").by("status");
    assertThat(refused(request, AMBIGUOUS, "status").alternatives())
        .containsExactly("debit.status", "credit.status");
    assertThat(
            PLANNER.plan(request.path("status", "TransferMetrics", "credit.status")).explanation())
        .contains("TransferMetrics reaches status as credit.status.");
  }

  @Test
  void periodsThatDoNotFitAreRefusedWithThoseThatDo() {
    MetricRequest yearAgo = MetricRequest.of("revenueYearAgo");
    assertThat(refused(yearAgo.by("time.week"), WRONG_PERIOD, "revenueYearAgo").alternatives())
        .containsExactly("time.day", "time.month", "time.quarter", "time.year");
    assertThat(
            refused(MetricRequest.of("fortnight").by("time.month"), WRONG_PERIOD, "fortnight")
                .alternatives())
        .containsExactly("time.day", "time.week");
    refused(yearAgo, WRONG_PERIOD, "revenueYearAgo");
    assertThat(
            refused(
                    yearAgo.by("time.day").where(Filter.atLeast("orderedAt", Instant.EPOCH)),
                    WRONG_PERIOD,
                    "orderedAt")
                .alternatives())
        .contains("time.day");
    assertThat(refused(REVENUE.fillPeriods(), WRONG_PERIOD, "").alternatives())
        .contains("time.month");
  }

  @Test
  void amountsNeedOneCurrencyInEachGroup() {
    MetricRequest moved = MetricRequest.of("moved");
    assertThat(refused(moved, MIXED_UNITS, "moved").alternatives()).contains("currency");
    refused(moved.where(Filter.in("currency", List.of("EUR", "USD"))), MIXED_UNITS, "moved");
    assertThat(PLANNER.plan(moved.by("currency")).columns()).hasSize(2);
    assertThat(PLANNER.plan(moved.where(Filter.is("currency", "EUR"))).parameters())
        .containsExactly("EUR");
  }

  @Test
  void aPolicyThatMissesATableRefusesTheRequest() {
    refused(
        MetricRequest.of("revenue", "stock").policy(Filter.is("customer.segment", "pro")),
        POLICY,
        "customer.segment");
    refused(
        MetricRequest.of("stock").policy(Filter.is("customer.segment", "pro")),
        POLICY,
        "customer.segment");
    refused(MetricRequest.of("returns").policy(Filter.is("currency", "EUR")), POLICY, "returns");
    refused(REVENUE.policy(Filter.atLeast("revenue", 1)), MALFORMED, "revenue");
  }

  @Test
  void aClientsPathDoesNotTurnThePolicyToOtherRows() {
    Filter own = Filter.is("payer.id", "c1");
    MetricRequest turned =
        MetricRequest.fromJson(
            """
            {"metrics": ["transfers"], "paths": [{"dimension": "payer.id", "source": "TransferMetrics", "path": "payee.id"}]}
            """);
    refused(turned.policy(own), POLICY, "payer.id");
    refused(turned.by("payer.id").policy(own), POLICY, "payer.id");
    assertThat(
            PLANNER
                .plan(
                    MetricRequest.of("revenue", "transfers")
                        .policy(Filter.is("status", "paid"))
                        .path("status", "TransferMetrics", "debit.status"))
                .parameters())
        .containsExactly("paid", "paid");
  }

  @ParameterizedTest
  @CsvSource({
    "flag, yes",
    "small, 1x",
    "large, 1e39",
    "large, 1e999999999",
    "fine, NaN",
    "rough, 1e39",
    "day, 2024-02-30",
    "day, +10000-01-01",
    "moment, 2024-01-01T00:00:00",
    "moment, 2024-01-01T00:00:00.0000001Z",
    "wall, 2024-01-01T00:00:00Z",
    "token, 1-1-1-1-1"
  })
  void textThatIsNoValueOfTheTypeIsRefused(String name, String text) {
    refused(MetricRequest.of("specimens").where(Filter.is(name, text)), BAD_VALUE, name);
  }

  @Test
  void otherValuesThatDoNotFitAreRefused() {
    assertThat(
            refused(
                MetricRequest.of("painted").where(Filter.is("colour", "GREN")),
                BAD_VALUE,
                "colour"))
        .hasMessageThat()
        .contains("GREEN");
    refused(REVENUE.where(Filter.is("status", 1)), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.is("status", "a\0b")), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.is("status", "\uD83D")), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.like("amount", "1%")), BAD_VALUE, "amount");
    refused(REVENUE.having(Filter.is("revenue", true)), BAD_VALUE, "revenue");
    assertThat(refused(REVENUE.where(Filter.is("time.year", "2024-01-01")), BAD_VALUE, "time.year"))
        .hasMessageThat()
        .contains("2023-02-01");
    assertThat(assertThrows(MetricRequestException.class, () -> Filter.is("status", null)).reason())
        .isEqualTo(BAD_VALUE);
  }

  @Test
  void partsThatDoNotGoTogetherAreRefused() {
    refused(MetricRequest.of(), MALFORMED, "");
    refused(REVENUE.limit(-1), MALFORMED, "");
    refused(REVENUE.by("status", "status"), MALFORMED, "status");
    assertThat(
            refused(REVENUE.having(Filter.atLeast("orders", 1)), MALFORMED, "orders")
                .alternatives())
        .containsExactly("revenue");
    refused(
        REVENUE.where(Filter.anyOf(Filter.atLeast("revenue", 1), Filter.is("status", "paid"))),
        MALFORMED,
        "status");
    assertThat(refused(MetricRequest.of("ofCurrency"), MALFORMED, "ofCurrency").alternatives())
        .containsExactly("currency");
  }

  @Test
  void eachLimitHoldsAtItsNumberAndNotBefore() {
    String[] dimensions = PLANNER.dimensions("transfers").toArray(String[]::new);
    Filter paid = Filter.is("status", "paid");
    assertLimit(
        100,
        size ->
            MetricRequest.of(
                IntStream.range(0, size).mapToObj(at -> "count" + at).toArray(String[]::new)));
    assertLimit(20, size -> MetricRequest.of("transfers").by(Arrays.copyOf(dimensions, size)));
    assertLimit(
        200,
        size ->
            REVENUE.where(Filter.anyOf(Collections.nCopies(size, paid).toArray(Filter[]::new))));
    assertLimit(
        8,
        size ->
            REVENUE.where(
                Stream.iterate(paid, inner -> Filter.anyOf(inner, paid))
                    .skip(size - 1)
                    .findFirst()
                    .orElseThrow()));
    assertLimit(
        1_000, size -> REVENUE.where(Filter.in("status", Collections.nCopies(size, "paid"))));
    assertLimit(10_000, size -> REVENUE.where(Filter.is("status", "x".repeat(size))));
    assertLimit(
        1_000_000,
        size ->
            MetricRequest.fromJson(("%-" + size + "s").formatted("{\"metrics\": [\"revenue\"]}")));
    assertLimit(
        10_000,
        size ->
            REVENUE
                .by("time.day")
                .where(Filter.between("time.day", LocalDate.EPOCH, LocalDate.ofEpochDay(size - 1)))
                .fillPeriods());
    assertLimit(
        10_000,
        size ->
            REVENUE
                .by("time.month")
                .where(
                    Filter.between(
                        "time.day", "1000-01-31", LocalDate.of(1000, 1, 1).plusMonths(size - 1)))
                .fillPeriods());
  }

  @Test
  void jsonOfAnyDepthOrLengthEndsInARefusal() {
    String deep = "{\"anyOf\":[".repeat(50_000) + "]}".repeat(50_000);
    String many = String.join(",", Collections.nCopies(30_000, "{\"name\":\"revenue\"}"));
    for (String part :
        List.of("\"where\":[" + deep + "]", "\"limit\":" + deep, "\"orderBy\":[" + many + "]")) {
      assertThat(
              assertThrows(
                      MetricRequestException.class,
                      () ->
                          PLANNER.plan(
                              MetricRequest.fromJson("{\"metrics\":[\"revenue\"]," + part + "}")))
                  .reason())
          .isAnyOf(TOO_LARGE, MALFORMED);
    }
  }

  @Test
  void jsonMeansWhatTheMethodsDo() {
    MetricPlan parsed =
        PLANNER.plan(
            MetricRequest.fromJson(
                """
                {"metrics": ["revenue"], "by": ["status"], "fromDetail": true, "fillPeriods": false, "limit": 0,
                 "where": [{"name": "status", "is": "a"}, {"name": "status", "isNot": "b"}, {"name": "status", "notIn": ["c"]},
                           {"name": "amount", "greaterThan": 0.10000000000000000001, "atMost": "2"},
                           {"allOf": [{"name": "amount", "between": [3, 4]}, {"name": "id", "isNull": false}, {"name": "id", "isNotNull": true}]},
                           {"name": "id", "like": "d"}, {"name": "id", "likeIgnoringCase": "e"}, {"name": "id", "contains": "f"}],
                 "orderBy": [{"name": "revenue"}]}
                """));
    MetricPlan built =
        PLANNER.plan(
            REVENUE
                .by("status")
                .fromDetail()
                .limit(0)
                .orderBy("revenue")
                .where(
                    Filter.allOf(
                        Filter.is("status", "a"),
                        Filter.isNot("status", "b"),
                        Filter.notIn("status", List.of("c")),
                        Filter.greaterThan("amount", new BigDecimal("0.10000000000000000001")),
                        Filter.atMost("amount", 2),
                        Filter.between("amount", 3, 4),
                        Filter.isNotNull("id"),
                        Filter.isNotNull("id"),
                        Filter.like("id", "d"),
                        Filter.likeIgnoringCase("id", "e"),
                        Filter.contains("id", "f"))));
    assertThat(parsed.sql()).isEqualTo(built.sql());
    assertThat(parsed.parameters()).isEqualTo(built.parameters());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{",
        "{} {}",
        "{metrics: []}",
        "{'metrics': 'revenue'}",
        "{'metrics': [1]}",
        "{'metric': []}",
        "{'policy': []}",
        "{'environment': 'dev'}",
        "{'limit': 1.5}",
        "{'limit': '1'}",
        "{'fillPeriods': 'true'}",
        "{'where': {}}",
        "{'where': [{}]}",
        "{'where': [{'name': 'id'}]}",
        "{'where': [{'is': 1}]}",
        "{'where': [{'name': 'id', 'equals': 1}]}",
        "{'where': [{'name': 'id', 'between': [1]}]}",
        "{'where': [{'name': 'id', 'in': 'a'}]}",
        "{'where': [], 'where': []}",
        "{'orderBy': ['id']}",
        "{'paths': [{'dimension': 'id'}]}"
      })
  void jsonThatIsNoRequestIsRefused(String json) {
    assertThat(
            assertThrows(
                    MetricRequestException.class,
                    () -> MetricRequest.fromJson(json.replace('\'', '"')))
                .reason())
        .isEqualTo(MALFORMED);
  }

  @Test
  void threadsThatShareANewPlannerGetThePlansOfOne() throws Exception {
    LawProject project = new LawProject(1, 3);
    Supplier<MetricPlanner> fresh =
        () ->
            Compiled.of(Dialect.POSTGRES, project.data.calendar.annotation(), project.records())
                .planner();
    List<MetricRequest> requests =
        Stream.generate(project::nextRequest)
            .filter(LawRequest::hasAnswer)
            .limit(50)
            .map(LawRequest::request)
            .toList();
    Function<MetricPlanner, List<String>> plans =
        planner ->
            requests.stream()
                .map(planner::plan)
                .map(plan -> plan.sql() + plan.parameters() + plan.explanation())
                .toList();
    List<String> alone = plans.apply(fresh.get());
    MetricPlanner shared = fresh.get();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<List<String>> found :
          threads.invokeAll(
              Collections.<Callable<List<String>>>nCopies(4, () -> plans.apply(shared)))) {
        assertThat(found.get()).isEqualTo(alone);
      }
    } finally {
      threads.shutdown();
    }
  }

  private static void assertLimit(int most, IntFunction<MetricRequest> ofSize) {
    assertThat(PLANNER.plan(ofSize.apply(most)).sql()).contains("SELECT");
    MetricRequestException refusal =
        assertThrows(MetricRequestException.class, () -> PLANNER.plan(ofSize.apply(most + 1)));
    assertThat(refusal.reason()).isEqualTo(TOO_LARGE);
    assertThat(refusal).hasMessageThat().contains(String.format(Locale.ROOT, "%,d", most));
  }

  private static MetricRequestException refused(
      MetricRequest request, MetricRequestException.Reason reason, String subject) {
    MetricRequestException refusal =
        assertThrows(MetricRequestException.class, () -> PLANNER.plan(request));
    assertWithMessage("%s", refusal.getMessage())
        .that(List.of(refusal.reason(), refusal.subject()))
        .containsExactly(reason, subject);
    return refusal;
  }
}
