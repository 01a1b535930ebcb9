package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** History from dated snapshots, drawn at random and held against an evaluation in plain Java. */
class SnapshotsIT extends Scenario {
  private static final LocalDate FIRST = LocalDate.parse("2024-01-01");
  private static final List<String> HEADER = List.of("id INT", "day DATE", "tier", "note");
  private static final int KEYS = 40;
  private static final int DAYS = 9;

  private final List<Seen> seen = new ArrayList<>();

  private record Seen(int id, int day, @Nullable String tier, String note) {
    List<String> cells() {
      return Arrays.asList("" + id, date(day), tier, note);
    }
  }

  @Override
  protected void play() {
    project.compile(
        """
        @Source("raw.snapshots")
        record Snapshot(@Grain int id, @Grain LocalDate day, String tier, String note) {}

        @Entity(from = Snapshot.class)
        @Scd2(observedAt = "day", untracked = "note")
        record Kept(@Grain int id, LocalDate day, String tier, @Unique String note) {}

        @Entity(from = Snapshot.class)
        @Scd2(observedAt = "day", untracked = "note", closeDeleted = true, validFrom = "since", validTo = "until")
        record Closed(@Grain int id, @Grain LocalDate day, String tier, String note) {}

        @Mart(from = Closed.class) @Current
        record Tiers(@Grain String tier, @Count long members) {}
        """);
    seen.clear();
    Random random = new Random(7);
    for (int id = 0; id < KEYS; id++) {
      String tier = "a";
      for (int day = 0; day < DAYS; day++) {
        tier = random.nextInt(3) == 0 ? Arrays.asList("a", "b", null).get(random.nextInt(3)) : tier;
        if (random.nextInt(4) > 0) {
          seen.add(new Seen(id, day, tier, id + "/" + day / 2));
        }
      }
    }
    load(0, 3);
    project.plan("2024-01-11").succeeded();
    // The first load is still there, and then gone.
    load(0, 6);
    assertThat(project.run("2024-01-12").succeeded().warned()).isEmpty();
    load(6, DAYS);
    assertThat(project.run("2024-01-13").succeeded().warned()).isEmpty();
  }

  private void load(int from, int until) {
    project.load(
        "raw.snapshots",
        HEADER,
        seen.stream().filter(row -> row.day >= from && row.day < until).map(Seen::cells).toList());
  }

  @Test
  void aVersionStartsAtTheSnapshotThatFirstShowsIt() {
    assertThat(versions("kept", "valid_from", "valid_to"))
        .containsExactlyElementsIn(expected(false));
  }

  @Test
  void aKeyEndsAtTheSnapshotThatLacksIt() {
    assertThat(versions("closed", "since", "until")).containsExactlyElementsIn(expected(true));
    project.assertRows(
        "SELECT sum(members) FROM gold.mart_tiers",
        "" + seen.stream().filter(row -> row.day == DAYS - 1).count());
  }

  @Test
  @Order(LAST)
  void aLateSnapshotChangesNothingAndIsReported() {
    spareTrino();
    int changed =
        Integer.parseInt(
            expected(false).stream()
                .filter(version -> version.get(2) != null && version.get(5) != null)
                .findFirst()
                .orElseThrow()
                .get(0));
    List<String> first =
        expected(false).stream()
            .filter(version -> version.get(0).equals("" + changed) && version.get(2) != null)
            .findFirst()
            .orElseThrow();
    project.load("raw.snapshots", HEADER, List.of(List.of(first.get(0), first.get(1), "late", "")));
    assertThat(project.run("2024-01-14").succeeded().warned("silver.kept"))
        .containsExactly("silver_kept_late_snapshot", 1);
    assertThat(versions("kept", "valid_from", "valid_to"))
        .containsExactlyElementsIn(expected(false));
  }

  private List<List<String>> versions(String table, String from, String to) {
    return project.query(
        "SELECT id, day, tier, note, CAST(%s AS DATE), CAST(\"%s\" AS DATE) FROM silver.%s"
            .formatted(from, to, table));
  }

  private List<List<String>> expected(boolean closeDeleted) {
    List<List<String>> versions = new ArrayList<>();
    for (int id = 0; id < KEYS; id++) {
      List<String> open = null;
      for (int day = 0; day < DAYS; day++) {
        Seen row = find(id, day);
        if (open != null && (row == null ? closeDeleted : !Objects.equals(row.tier, open.get(2)))) {
          open.set(5, date(day));
          open = null;
        }
        if (open == null && row != null) {
          open = Arrays.asList("" + id, date(day), row.tier, row.note, date(day), null);
          versions.add(open);
        }
      }
    }
    return versions;
  }

  private @Nullable Seen find(int id, int day) {
    return seen.stream().filter(row -> row.id == id && row.day == day).findFirst().orElse(null);
  }

  private static String date(int day) {
    return FIRST.plusDays(day).toString();
  }
}
