package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.Dialect;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import dev.grainline.runtime.MetricRequestException;
import java.util.List;
import java.util.stream.IntStream;

/** A planner for the tests that need no database: the {@link Store}, and what invites refusals. */
final class Requests {
  private static final String MORE =
      """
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
          @Aggregate("max(day)") @Where("currency = 'EUR'") LocalDate lastInEuros,
          @Count long transfers, @Sum("amount") long moved,
          @Count @Where("id IN (SELECT id FROM store.refunds)") long returns,
          @Share(value = "transfers", within = "currency") Double ofCurrency) {}
      """;

  private static final String MANY =
      IntStream.range(0, 101)
          .mapToObj(at -> "@Count long count" + at)
          .collect(joining(", ", "@Metrics(of = Specimen.class) record Many(", ") {}"));

  static final MetricPlanner PLANNER =
      Compiled.of(Dialect.DUCKDB, Store.PACKAGE, Store.RECORDS + MORE + MANY).planner();
  static final MetricRequest REVENUE = MetricRequest.of("revenue");

  private Requests() {}

  static MetricRequestException refused(
      MetricRequest request, MetricRequestException.Reason reason, String subject) {
    MetricRequestException refusal =
        assertThrows(MetricRequestException.class, () -> PLANNER.plan(request));
    assertWithMessage("%s", refusal.getMessage())
        .that(List.of(refusal.reason(), refusal.subject()))
        .containsExactly(reason, subject);
    return refusal;
  }
}
