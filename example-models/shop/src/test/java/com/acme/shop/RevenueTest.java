package com.acme.shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.AuditFailure;
import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.WarehouseTest;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@WarehouseTest
class RevenueTest {
  private static final Instant FEBRUARY_1 = Instant.parse("2024-02-01T00:00:00Z");
  private static final Instant MARCH_1 = Instant.parse("2024-03-01T00:00:00Z");

  @BeforeEach
  void deliverToGermany(TestWarehouse warehouse) {
    warehouse.given(new Country("DE", "Germany"));
  }

  @Test
  void goesToTheSegmentAtTheTimeOfTheOrder(TestWarehouse warehouse) {
    warehouse.given(ann("consumer", "2024-01-01")).run(FEBRUARY_1);
    warehouse
        .given(ann("business", "2024-02-15"))
        .given(order("o1", "2024-02-10", "10.10"), order("o2", "2024-02-20", "1234.11"))
        .run(MARCH_1);

    assertEquals(
        List.of(
            new MonthlyRevenue(LocalDate.of(2024, 2, 1), "business", new BigDecimal("1234.11"), 1),
            new MonthlyRevenue(LocalDate.of(2024, 2, 1), "consumer", new BigDecimal("10.10"), 1)),
        warehouse.rows(MonthlyRevenue.class));
  }

  @Test
  void anOrderOfAnUnknownCustomerStopsTheRun(TestWarehouse warehouse) {
    warehouse.given(order("o1", "2024-02-10", "10.10"));

    AuditFailure failure = assertThrows(AuditFailure.class, warehouse::run);

    assertEquals("silver.order", failure.model());
    assertEquals("customer_references", failure.rule());
  }

  private static CrmCustomer ann(String segment, String savedOn) {
    return new CrmCustomer("ann", "ann@example.com", segment, "de", savedOn);
  }

  private static OrderEvent order(String id, String day, String total) {
    return new OrderEvent(
        id, day, MARCH_1, new OrderEvent.Payload(new OrderEvent.Buyer("ann"), total, null));
  }
}
