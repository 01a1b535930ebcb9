package dev.grainline.processor.laws;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A random SCD2 model, the loads of its source, and a mart that joins it as of each sale.
 *
 * @param offers for each load, the source's rows
 */
record VersionCase(
    int number,
    boolean byStamp,
    boolean closeDeleted,
    boolean quarantines,
    boolean pairKey,
    boolean dateAsOf,
    List<List<Offer>> offers) {
  static final int KEYS = 8;
  static final DateTimeFormatter SQL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
  private static final String BAD = "bad";
  private static final List<String> TIERS = Arrays.asList("a", "b", "c", null, BAD);

  record Offer(int key, @Nullable String tier, LocalDateTime stamp) {}

  static LocalDateTime timeOf(int load) {
    return LocalDateTime.of(2024, 1, 2, 0, 0).plusDays(load);
  }

  static VersionCase draw(Random random, int number, int loads) {
    return new VersionCase(
        number,
        random.nextInt(4) > 0,
        random.nextInt(4) > 0,
        random.nextBoolean(),
        random.nextBoolean(),
        random.nextBoolean(),
        offers(random, loads));
  }

  VersionCase withOtherLoads(Random random) {
    return new VersionCase(
        number,
        byStamp,
        closeDeleted,
        quarantines,
        pairKey,
        dateAsOf,
        offers(random, offers.size()));
  }

  private static List<List<Offer>> offers(Random random, int loads) {
    List<List<Offer>> offers = new ArrayList<>();
    for (int load = 0; load < loads; load++) {
      List<Offer> rows = new ArrayList<>();
      for (int key = 0; key < KEYS; key++) {
        if (random.nextInt(10) >= 3) {
          rows.add(new Offer(key, TIERS.get(random.nextInt(TIERS.size())), stamp(random, load)));
        }
      }
      offers.add(rows);
    }
    return offers;
  }

  /** Before or after the run, and often at the very time of one, or a hair from it. */
  private static LocalDateTime stamp(Random random, int load) {
    return timeOf(load)
        .minusYears(random.nextInt(15) == 0 ? 60 : 0)
        .plusHours(12L * random.nextInt(-6, 5))
        .plusNanos(1000L * List.of(0, 0, 0, 1, -1, 1000).get(random.nextInt(6)));
  }

  /** The views are yearly only so that runs pass them by. */
  String records() {
    return """
    @Entity(name = "laws.h$", from = Offer.class, where = "model = $")
    @Scd2(closeDeleted = %s%s)
    record History$(@Grain int id, %s %s String tier%s) {}
    @Entity(name = "laws.s$", from = Sale.class) @View @Scheduled(cron = "@yearly")
    @References(value = History$.class, as = "buyer", by = %s, asOf = "%s", onFail = OnFail.WARN)
    record Sale$(@Grain int sale, int id, int part, Instant sold, LocalDate day, long amount) {}
    @Mart(name = "laws.t$", from = Sale$.class) @View @Scheduled(cron = "@yearly")
    record Tiers$(@Grain @From("buyer.tier") String tier, @Sum("amount") Long amount) {}
    """
        .replace("$", Integer.toString(number))
        .formatted(
            closeDeleted,
            byStamp ? ", updatedAt = \"stamp\"" : "",
            pairKey ? "@Grain int part," : "",
            quarantines ? "@Length(max = 1, onFail = OnFail.QUARANTINE)" : "",
            byStamp ? ", Instant stamp" : "",
            pairKey ? "{\"id\", \"part\"}" : "\"id\"",
            dateAsOf ? "day" : "sold");
  }

  /** As SQL rows. With a key of two parts, neither tells the keys apart alone. */
  Stream<String> rows(int load) {
    return offers.get(load).stream()
        .map(
            offer ->
                "(%d, %d, %d, %s, TIMESTAMP '%s')"
                    .formatted(
                        number,
                        pairKey ? offer.key() / 2 : offer.key(),
                        offer.key() % 2,
                        offer.tier() == null ? "NULL" : "'" + offer.tier() + "'",
                        SQL.format(offer.stamp())));
  }

  /** The tiers of a key's versions in their order, then whether the last one is current. */
  String story(int key) {
    List<String> tiers = new ArrayList<>();
    Offer current = null;
    for (List<Offer> load : offers) {
      Offer offer = load.stream().filter(row -> row.key() == key).findFirst().orElse(null);
      if (offer == null) {
        current = closeDeleted ? null : current;
      } else if (!(quarantines && BAD.equals(offer.tier())) && opens(current, offer)) {
        tiers.add(offer.tier());
        current = offer;
      }
    }
    return tiers + (current == null ? " closed" : " current");
  }

  private boolean opens(@Nullable Offer current, Offer offer) {
    return current == null
        || (byStamp
            ? offer.stamp().isAfter(current.stamp())
            : !Objects.equals(offer.tier(), current.tier()));
  }
}
