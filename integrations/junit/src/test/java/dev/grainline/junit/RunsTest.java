package dev.grainline.junit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.sample.Sample.AfterMacro;
import dev.grainline.junit.sample.Sample.ByMacro;
import dev.grainline.junit.sample.Sample.Customer;
import dev.grainline.junit.sample.Sample.Event;
import dev.grainline.junit.sample.Sample.Known;
import dev.grainline.junit.sample.Sample.Monthly;
import dev.grainline.junit.sample.Sample.Note;
import dev.grainline.junit.sample.Sample.Noted;
import dev.grainline.junit.sample.Sample.Order;
import dev.grainline.junit.sample.Sample.RawCustomer;
import dev.grainline.junit.sample.Sample.RawEvent;
import dev.grainline.junit.sample.Sample.RawOrder;
import dev.grainline.junit.sample.Sample.Revenue;
import dev.grainline.junit.sample.Sample.Shifted;
import dev.grainline.junit.sample.Sample.Wide;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

@WarehouseTest(sources = "src/test/java/dev/grainline/junit/sample")
class RunsTest {
  private static Instant january(int day) {
    return LocalDate.of(2024, 1, day).atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  @Test
  void revenueGoesToTheSegmentAtTheTime(TestWarehouse warehouse) {
    warehouse
        .given(new RawCustomer("a", "retail"))
        .given(new RawOrder("1", "a", "10.00", january(1)))
        .run(january(2));
    warehouse.given(new RawCustomer("a", "pro")).run(january(3));

    assertThat(warehouse.rows(Revenue.class))
        .containsExactly(new Revenue("retail", new BigDecimal("10.00")));
    assertThat(warehouse.rows(Wide.class))
        .containsExactly(new Wide("1", new Customer("a", "retail")));
  }

  @Test
  void historyHasEachVersionAndKeysStay(TestWarehouse warehouse) {
    warehouse.given(new RawCustomer("b", null), new RawCustomer("a", "x")).run(january(2));
    warehouse.given(new RawCustomer("b", "y")).run(january(3));

    assertThat(warehouse.versions(Customer.class))
        .containsExactly(
            new Version<>(new Customer("a", "x"), Instant.EPOCH, january(3)),
            new Version<>(new Customer("b", null), Instant.EPOCH, january(3)),
            new Version<>(new Customer("b", "y"), january(3), null))
        .inOrder();
    assertThat(warehouse.rows(Customer.class)).containsExactly(new Customer("b", "y"));
    assertThat(warehouse.givenNone(RawCustomer.class).run().rows(Customer.class)).isEmpty();
    assertThat(warehouse.rows(Known.class))
        .containsExactly(new Known("a", "x"), new Known("b", "y"))
        .inOrder();
  }

  @Test
  void aModelLoadsOnlyWhenItIsDue(TestWarehouse warehouse) {
    warehouse.given(new RawEvent(1, january(1), "1")).run(january(2));
    warehouse
        .given(new RawEvent(1, january(1), "1"), new RawEvent(2, january(1), "1"))
        .run(january(2).plusSeconds(3600));
    assertThat(warehouse.rows(Shifted.class))
        .containsExactly(new Shifted(1, 6, LocalDate.of(2024, 1, 2)));

    warehouse.run(january(3));
    assertThat(warehouse.rows(Shifted.class)).hasSize(2);
    assertThat(warehouse.rows(Monthly.class)).containsExactly(new Monthly(1, 1));

    assertThat(warehouse.run().rows(Monthly.class)).containsExactly(new Monthly(2, 3));
  }

  @Test
  void aLateRowArrivesOnlyWithinTheLookback(TestWarehouse warehouse) {
    warehouse
        .only(Event.class)
        .given(new RawEvent(1, january(1), "101"), new RawEvent(5, january(4), "1"))
        .run(january(4));
    warehouse
        .given(
            new RawEvent(2, january(2), "1"),
            new RawEvent(3, january(3), "1"),
            new RawEvent(5, january(4), "1"))
        .run(january(5));

    assertThat(warehouse.rows(Event.class).stream().map(Event::id).toList())
        .containsExactly(1, 3, 5)
        .inOrder();
    // The second run audits only what it has loaded.
    assertThat(warehouse.warnings())
        .containsExactly(
            new BrokenRule("silver.event", "small_audit", 1, List.of(Map.of("id", "1"))));
  }

  @Test
  void rejectedRowsKeepTheirText(TestWarehouse warehouse) {
    warehouse
        .given(
            new RawEvent(1, january(1), "1.5"),
            new RawEvent(2, january(1), "-1"),
            new RawEvent(3, january(1), "0"))
        .run();

    assertThat(warehouse.rows(Event.class)).containsExactly(new Event(3, january(1), 0));
    assertThat(warehouse.rejected(Event.class))
        .containsExactly(
            new RejectedRow(
                Map.of("id", "1", "at", "2024-01-01 00:00:00.000000", "size", "1.5"),
                List.of("size_bad_value")),
            new RejectedRow(
                Map.of("id", "2", "at", "2024-01-01 00:00:00.000000", "size", "-1"),
                List.of("size_min")))
        .inOrder();
  }

  @Test
  void theGateKeepsADuplicateOutOfHistory(TestWarehouse warehouse) {
    warehouse.only(Customer.class).given(new RawCustomer("a", "x")).run(january(2));
    warehouse.given(new RawCustomer("a", "y"), new RawCustomer("a", "z"));

    AuditFailure failure = assertThrows(AuditFailure.class, () -> warehouse.run(january(3)));

    assertThat(failure)
        .hasMessageThat()
        .isEqualTo("silver.customer breaks the rule grain in 1 row:\n  {id=a, rows=2}");
    assertThat(warehouse.rows(Customer.class)).containsExactly(new Customer("a", "x"));
    assertThat(warehouse.given(new RawCustomer("a", "z")).run(january(3)).versions(Customer.class))
        .hasSize(2);
  }

  @Test
  void aFailureHoldsBackReadersAndNoOthers(TestWarehouse warehouse) {
    warehouse.given(new RawCustomer("a", "x"), new RawOrder("1", "nobody", "0.50", january(1)));

    AuditFailure failure = assertThrows(AuditFailure.class, warehouse::run);

    assertThat(List.of(failure.model(), failure.rule()))
        .containsExactly("silver.order", "customer_references");
    assertThat(failure.rows().get(0)).containsEntry("customer_id", "nobody");
    assertThat(warehouse.warnings().stream().map(BrokenRule::rule).toList())
        .containsExactly("amount_min");
    assertThat(warehouse.rows(Revenue.class)).isEmpty();
    assertThat(warehouse.rows(Known.class)).hasSize(1);
  }

  @Test
  void aBadValueIsNamed(TestWarehouse warehouse) {
    warehouse.given(new RawCustomer("a", "x"), new RawOrder("1", "a", "1.005", january(1)));

    assertThat(assertThrows(AuditFailure.class, warehouse::run))
        .hasMessageThat()
        .contains("silver.order.amount is not a valid BigDecimal(12, 2): 1.005");
  }

  @Test
  void anInputIsAudited(TestWarehouse warehouse) {
    warehouse.given(new Note(1, "a"), new Note(1, "b"));

    assertThat(assertThrows(AuditFailure.class, warehouse::run).model()).isEqualTo("bronze.note");
  }

  @Test
  void aGivenModelIsNotBuilt(TestWarehouse warehouse) {
    warehouse.given(
        new Customer("a", "pro"),
        new Order("1", "a", new BigDecimal("2.5"), january(1)),
        new Order("2", "nobody", BigDecimal.ONE, january(1)));

    assertThat(warehouse.run().rows(Revenue.class))
        .containsExactly(
            new Revenue("pro", new BigDecimal("2.50")), new Revenue(null, new BigDecimal("1.00")))
        .inOrder();
  }

  @Test
  void aModelThatWasLeftOutGoesThroughTheSameRuns(TestWarehouse warehouse) {
    warehouse
        .only(Note.class)
        .given(new Note(1, "a"), new RawCustomer("a", "gone"))
        .run(january(2));
    warehouse.given(new RawCustomer("b", "x"), new RawCustomer("b", "y")).run(january(3));

    assertThat(assertThrows(AuditFailure.class, () -> warehouse.rows(Noted.class)).model())
        .isEqualTo("silver.known");
    assertThat(warehouse.rows(Noted.class)).containsExactly(new Noted(1, "gone"));
  }

  @Test
  void aMacroStopsOnlyThoseWhoAskForIt(TestWarehouse warehouse) {
    warehouse.given(new RawEvent(1, january(1), "1")).run();

    assertThat(assertThrows(IllegalStateException.class, () -> warehouse.rows(AfterMacro.class)))
        .hasMessageThat()
        .isEqualTo(
            "gold.mart_by_macro needs SQLMesh, because it calls the macro @mine. Give its rows"
                + " instead.");
    assertThat(warehouse.given(new ByMacro(1, 7)).run().rows(AfterMacro.class))
        .containsExactly(new AfterMacro(1, 7));
  }

  @Nested
  class AfterSetUp {
    @BeforeEach
    void giveACustomer(TestWarehouse warehouse) {
      warehouse.given(new RawCustomer("a", "x"));
    }

    @Test
    void theTestHasTheSameWarehouse(TestWarehouse warehouse) {
      assertThat(warehouse.run().rows(Known.class)).containsExactly(new Known("a", "x"));
    }
  }
}
