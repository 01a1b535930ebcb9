package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Stamps that disagree with the order of the loads. */
class VersionsIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.accounts") record RawAccount(int id, String tier, Instant changedAt) {}

      @Entity(from = RawAccount.class) @Scd2(updatedAt = "changedAt", closeDeleted = true)
      record Account(
          @Grain int id, @Length(max = 1, onFail = OnFail.QUARANTINE) String tier,
          Instant changedAt) {}

      @Source("raw.sales") record RawSale(int id, int account, Instant at, long amount) {}

      @Entity(from = RawSale.class)
      record Sale(
          @Grain int id,
          @References(value = Account.class, as = "buyer", asOf = "at") int account,
          Instant at, long amount) {}

      @Mart(from = Sale.class)
      record Tiers(@Grain @From("buyer.tier") String tier, @Sum("amount") Long amount) {}
      """;

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS);
    project.load(
        "raw.sales",
        """
        id INT | account INT | at TIMESTAMP(6)     | amount BIGINT
        1      | 1           | 2024-01-02 12:00:00 | 5
        """);
    load("1 | a | 2024-01-01", "2 | a | 2024-01-01", "3 | a | 1960-01-01", "4 | a | 2024-01-01");
    project.plan("2024-01-02").succeeded();
    load("2 | b | 2024-02-01", "3 | b | 1965-01-01", "4 | b | 2024-02-01 00:00:00.000001");
    project.run("2024-01-03").succeeded();
    load("1 | b | 2024-01-01", "3 | b | 1965-01-01", "4 | bad | 2024-02-02");
    project.run("2024-01-04").succeeded();
    load(
        "1 | c | 2024-01-02",
        "2 | c | 2024-01-04",
        "3 | b | 1965-01-01",
        "4 | c | 2024-02-01 00:00:00.000002");
    project.run("2024-01-05").succeeded();
  }

  private void load(String... rows) {
    project.load(
        "raw.accounts", "id INT | tier | changed_at TIMESTAMP(6)\n" + String.join("\n", rows));
  }

  private void assertVersions(int id, String grid) {
    project.assertRows(
        "SELECT tier, valid_from, valid_to FROM silver.account WHERE id = " + id, grid);
  }

  @Test
  void anUpdateFromBeforeAKeyReturnedFollowsTheReturn() {
    assertVersions(
        1,
        """
        a | 1970-01-01 00:00:00        | 2024-01-03 00:00:00
        b | 2024-01-03 00:00:00        | 2024-01-03 00:00:00.001000
        c | 2024-01-03 00:00:00.001000 | NULL
        """);
    project.assertRows("SELECT tier, amount FROM gold.mart_tiers", "a | 5");
  }

  @Test
  void aVersionFromTheFutureEndsAfterItStarts() {
    assertVersions(
        2,
        """
        a | 1970-01-01 00:00:00        | 2024-02-01 00:00:00
        b | 2024-02-01 00:00:00        | 2024-02-01 00:00:00.001000
        c | 2024-02-01 00:00:00.001000 | NULL
        """);
  }

  @Test
  void stampsBefore1970KeepTheirOrder() {
    assertVersions(
        3,
        """
        a | 1970-01-01 00:00:00        | 1970-01-01 00:00:00.001000
        b | 1970-01-01 00:00:00.001000 | NULL
        """);
  }

  @Test
  void soundVersionsStayAsTheyAreThroughQuarantineHoweverShort() {
    assertVersions(
        4,
        """
        a | 1970-01-01 00:00:00        | 2024-02-01 00:00:00.000001
        b | 2024-02-01 00:00:00.000001 | 2024-02-01 00:00:00.000002
        c | 2024-02-01 00:00:00.000002 | NULL
        """);
  }

  @Test
  @Order(LAST)
  void theAuditFindsBothFaults() throws IOException {
    spareDbt();
    String audit = Files.readString(project.folder().resolve("audits/silver/account_versions.sql"));
    project.load(
        "raw.versions",
        """
        id INT | valid_from TIMESTAMP(6) | valid_to TIMESTAMP(6)
        1      | 2024-01-01              | 2024-01-03
        1      | 2024-01-02              | NULL
        2      | 2024-01-02              | 2024-01-01
        3      | 2024-01-01              | 2024-01-02
        3      | 2024-01-02              | NULL
        """);
    String query = audit.substring(audit.indexOf("SELECT"), audit.lastIndexOf(';'));

    project.assertRows(
        "SELECT id FROM (" + query.replace("@this_model", "raw.versions") + ") AS found", "1\n2");
    assertThat(Files.readString(project.folder().resolve("models/silver/account.sql")))
        .contains("silver_account_versions");
  }
}
