package dev.grainline.processor.laws;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Random models, each built from the one before, and the events of their source. */
record IntervalChain(int number, List<Stage> stages, List<String> events) {
  static final LocalDateTime START = LocalDateTime.of(2024, 1, 26, 0, 0);
  static final int HOURS = 9 * 24;

  /** By now every schedule has loaded all events. */
  static final LocalDateTime END = LocalDateTime.of(2024, 3, 11, 17, 0);

  enum Storage {
    BY_TIME,
    FULL,
    VIEW
  }

  /**
   * @param twin plain SQL for the rows that it has at the end, if all is built whole
   * @param right whether it and all before it are right on any schedule
   */
  record Stage(
      String name,
      String record,
      Storage storage,
      IntervalSchedule schedule,
      String time,
      String twin,
      boolean right) {}

  static IntervalChain draw(Random random, int number) {
    List<Stage> stages = new ArrayList<>();
    String input = "raw.c" + number;
    String twin = "SELECT " + IntervalShape.EVENT_COLUMNS + " FROM " + input;
    boolean events = true;
    boolean right = true;
    boolean superseding = false;
    UnaryOperator<LocalDateTime> latest = null;
    for (int left = random.nextInt(1, 5); left > 0; left--) {
      String name = "laws.c" + number + "_" + stages.size();
      Storage storage =
          left == 1 || random.nextBoolean() ? Storage.BY_TIME : Storage.values()[random.nextInt(3)];
      IntervalShape drawn = IntervalShape.draw(random, events, storage == Storage.BY_TIME);
      IntervalShape shape = superseding ? drawn.byDay() : drawn;
      IntervalSchedule schedule = IntervalSchedule.draw(random);
      right &= shape.right();
      twin = shape.meaning().replace("FROM IN", "FROM (" + twin + ") AS input");
      String kind = storage == Storage.VIEW ? "@View" : "";
      if (storage == Storage.BY_TIME) {
        int lookback = random.nextBoolean() ? 0 : random.nextInt(1, 4);
        int batch = random.nextInt(3) > 0 ? 0 : schedule.unit == ChronoUnit.HOURS ? 100 : 5;
        kind =
            "@IncrementalByTime(value = \"%s\", lookback = %d, batchSize = %d)"
                .formatted(shape.time(), lookback, batch);
        twin = "SELECT * FROM (%s) WHERE %s".formatted(twin, loaded(shape.time(), schedule));
        if (latest == null) {
          // Where the day is moved, the lookback is spent on that.
          latest =
              right ? time -> schedule.floor(time).plus(lookback + 1, schedule.unit) : time -> time;
        }
      }
      // A row that a later one supersedes changes up to a day late, beyond an hourly lookback.
      superseding |= storage != Storage.BY_TIME && shape.declaration().contains("latestBy");
      String from =
          shape.declaration().startsWith("@Query") ? "" : ", from = " + type(input) + ".class";
      String record =
          "@Mart(name = \"%s\"%s) @Scheduled(cron = \"%s\") %s %s"
              .formatted(
                  name,
                  from,
                  schedule.cron,
                  kind,
                  shape.declaration().replace("#", type(name)).replace("FROM IN", "FROM " + input));
      stages.add(new Stage(name, record, storage, schedule, shape.time(), twin, right));
      input = name;
      events = shape.events();
    }
    return new IntervalChain(
        number, stages, events(random, number, Objects.requireNonNull(latest)));
  }

  /** A date counts as loaded once any part of it is. */
  private static String loaded(String time, IntervalSchedule schedule) {
    return "%1$s >= TIMESTAMP '%2$s' AND %1$s < TIMESTAMP '%3$s'"
        .formatted(time, sql(schedule.floor(START)), sql(schedule.loadedUntil(END)));
  }

  /** As SQL rows. Each arrives at some time up to the latest that the declared lookback allows. */
  private static List<String> events(
      Random random, int chain, UnaryOperator<LocalDateTime> latest) {
    List<String> rows = new ArrayList<>();
    for (int id = 0; id < 40; id++) {
      LocalDateTime hour = START.plusHours(random.nextInt(HOURS));
      LocalDateTime midnight = hour.truncatedTo(ChronoUnit.DAYS);
      LocalDateTime time =
          List.of(hour, hour.plusMinutes(30), midnight, midnight.plusDays(1).minusNanos(1000))
              .get(random.nextInt(4));
      long patience = ChronoUnit.MINUTES.between(time, latest.apply(time));
      LocalDateTime arrival = time.plusMinutes(patience * random.nextInt(3) / 2);
      rows.add(
          "(%d, %d, TIMESTAMP '%s', DATE '%s', DATE '%s', %d, %d, TIMESTAMP '%s')"
              .formatted(
                  chain,
                  id,
                  sql(time),
                  time.toLocalDate(),
                  time.toLocalDate().plusDays(random.nextInt(3)),
                  random.nextInt(2),
                  random.nextInt(1, 10),
                  sql(arrival.isBefore(END.minusDays(11)) ? arrival : END.minusDays(11))));
    }
    return rows;
  }

  static String sql(LocalDateTime time) {
    return VersionCase.SQL.format(time);
  }

  private static String type(String table) {
    return table.substring(table.indexOf('.') + 1).toUpperCase(Locale.ROOT);
  }

  /** The source, then each stage, one to a line. */
  List<String> lines() {
    String source =
        "@Source(\"raw.c%1$d\") record C%1$d(@Grain long id, Instant ts, LocalDate day, LocalDate shipped, int shop, Long amount) {}"
            .formatted(number);
    return Stream.concat(Stream.of(source), stages.stream().map(Stage::record)).toList();
  }

  IntervalChain before(int stage) {
    return new IntervalChain(number, stages.subList(0, stage), events);
  }

  /** Statements that make sources which show the events that have arrived by {@code raw.clock}. */
  static List<String> sources(List<IntervalChain> chains) {
    List<String> statements = new ArrayList<>();
    statements.add("CREATE SCHEMA raw");
    statements.add("CREATE TABLE raw.clock AS SELECT TIMESTAMP '2000-01-01' AS now");
    statements.add(
        "CREATE TABLE raw.events (chain INT, id BIGINT, ts TIMESTAMP, day DATE, shipped DATE, shop"
            + " INT, amount BIGINT, arrival TIMESTAMP)");
    for (IntervalChain chain : chains) {
      statements.add("INSERT INTO raw.events VALUES " + String.join(", ", chain.events()));
      statements.add(
          "CREATE VIEW raw.c%1$d AS SELECT %2$s FROM raw.events, raw.clock WHERE chain = %1$d AND arrival <= now"
              .formatted(chain.number(), IntervalShape.EVENT_COLUMNS));
    }
    return statements;
  }

  static String clock(LocalDateTime time) {
    return "UPDATE raw.clock SET now = TIMESTAMP '" + sql(time) + "'";
  }
}
