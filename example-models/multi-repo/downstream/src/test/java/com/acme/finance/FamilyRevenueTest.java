package com.acme.finance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.crm.Account;
import com.acme.crm.Plan;
import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.WarehouseTest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest
class FamilyRevenueTest {

  /** The other team's tables are given like any input. */
  @Test
  void aFamilyWithoutInvoicesHasNoRevenue(TestWarehouse warehouse) {
    warehouse
        .given(new Plan("s", "basic"), new Plan("l", "pro"), new Account("a", "Acme", "l"))
        .given(new BillingInvoice("1", "a", "99.90", Instant.parse("2024-01-05T12:00:00Z")))
        .run();

    assertEquals(
        List.of(
            new FamilyRevenue("basic", new BigDecimal("0.00")),
            new FamilyRevenue("pro", new BigDecimal("99.90"))),
        warehouse.rows(FamilyRevenue.class));
  }
}
