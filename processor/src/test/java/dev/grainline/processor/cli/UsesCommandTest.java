package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonParser;
import dev.grainline.processor.compile.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code grainline uses} prints. UsesLawTest holds the answer to what really breaks. */
class UsesCommandTest {
  @TempDir Path root;

  @BeforeEach
  void writeSources() throws IOException {
    new Checkout(root).with(Sample.resource("fixtures/uses.txt"));
  }

  @Test
  void listsTheUsesStepByStepAndMarksThoseThatUncheckedSqlMayHave() {
    assertThat(uses("bronze.limits.least").succeeded().lines().toList())
        .containsExactly(
            "bronze.limits.least is used directly by:",
            "  gold.mart_bounds.least: copy",
            "  rows of gold.mart_bounds: sql",
            "  rule large_audit of silver.sale: rule",
            "2 steps away:",
            "  rows of gold.mart_blind: sql <- gold.mart_bounds.least")
        .inOrder();
    assertThat(uses("gold.mart_bounds.most").succeeded())
        .contains("  rows of gold.mart_blind (may use it): sql");
    assertThat(uses("bronze.events.idle").succeeded().strip())
        .isEqualTo("Nothing in this project uses bronze.events.idle.");
  }

  @Test
  void printsJson() {
    assertThat(JsonParser.parseString(uses("gold.mart_bounds.most", "--json").succeeded()))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"column": "gold.mart_bounds.most", "uses": [
                  {"kind": "rows", "owner": "gold.mart_blind", "name": "", "label": "rows of gold.mart_blind", "steps": 1, "certain": false,
                   "through": [{"reads": "gold.mart_bounds.most", "as": "sql", "certain": false}]}]}
                """));
  }

  @Test
  void followsOneFieldOfJson() {
    String answer = uses("bronze.events.payload.items.n").succeeded();
    assertThat(answer).contains("  silver.part.n: value");
    assertThat(answer).doesNotContain("silver.sale.city");
  }

  @Test
  void suggestsTheNameThatWasMeant() {
    assertThat(uses("silver.sale.cnets").refused())
        .contains("There is no column \"silver.sale.cnets\". Did you mean \"cents\"?");
    assertThat(uses("silver.slae.cents").refused()).contains("Did you mean \"silver.sale.cents\"?");
    assertThat(uses("digest").refused())
        .contains("Write it as schema.table.column. Known: silver.sale.digest.");
  }

  private Checkout.Result uses(String column, String... more) {
    return Checkout.main(List.of("uses", root.resolve("src").toString(), "--column", column), more);
  }
}
