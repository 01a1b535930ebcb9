package com.acme.crm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.Version;
import dev.grainline.junit.WarehouseTest;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest
class AccountTest {

  @Test
  void aChangeOfPlanOpensAVersion(TestWarehouse warehouse) {
    Instant upgrade = Instant.parse("2024-02-01T00:00:00Z");
    warehouse
        .given(new CrmPlan("s", "Basic", 1), new CrmPlan("l", "Pro", 9))
        .given(new CrmAccount("a", "Acme", "s"))
        .run(Instant.parse("2024-01-02T00:00:00Z"));
    warehouse.given(new CrmAccount("a", "Acme", "l")).run(upgrade);

    assertEquals(
        List.of(
            new Version<>(new Account("a", "Acme", "s"), Instant.EPOCH, upgrade),
            new Version<>(new Account("a", "Acme", "l"), upgrade, null)),
        warehouse.versions(Account.class));
  }
}
