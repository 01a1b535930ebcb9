package dev.grainline.processor.catalog;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** The records that the browser tests look at; each text is the body of one source file. */
final class Projects {
  static final String MARKUP = "</script><img src=x><!-- <b>&amp; %s $1 \u20ac";

  static final String STORE =
      """
      @Source("bronze.customers")
      record RawCustomer(String id, String country) {}

      @Source("bronze.orders")
      record RawOrder(String id, String customerId, Integer cents, Instant at) {}

      @Seed("seeds/countries.csv")
      record Country(@Grain String code) {}

      @Entity(from = RawCustomer.class)
      @Scd2
      record Customer(
          @Grain @From("id") String customerId,
          @From("country") @References(value = Country.class, as = "country") String countryCode) {}

      /**
       * One row per purchase.
       *
       * @param cents the price with tax
       */
      @Entity(from = RawOrder.class)
      @OwnedBy("finance")
      @Check(name = "small", sql = "cents < 1000", onFail = OnFail.WARN)
      record Purchase(
          @Grain @From("id") String purchaseId,
          @References(value = Customer.class, asOf = "boughtAt") String customerId,
          @Min(value = "1", onFail = OnFail.QUARANTINE) Integer cents,
          @From("at") Instant boughtAt) {}

      @Mart(from = Purchase.class)
      record Revenue(@Grain @From("customer.countryCode") String country, @Sum("cents") Long total) {}
      """;

  static final String AWKWARD =
      """
      @Source("bronze.notes")
      record RawNote(String id, @Column("<i>a/b.c #1%") String text) {}

      /** Shows {@code MARKUP} as it is. */
      @Entity(from = RawNote.class)
      @Check(name = "plain", sql = "text <> 'MARKUP'")
      record Note(@Grain String id, @OneOf("MARKUP") String text) {}
      """
          .replace("MARKUP", MARKUP);

  /** Layers that read each other, a model that reads a quarantine, and a lone table. */
  static final String TANGLED =
      """
      @Source("raw.a")
      record A(@Grain String id, Integer n) {}

      @Source("idle.unread")
      record Unread(String id) {}

      @Entity(from = A.class, name = "left.b")
      record B(@Grain String id, @Min(value = "0", onFail = OnFail.QUARANTINE) Integer n) {}

      @Entity(from = B.class, name = "right.c")
      record C(@Grain String id) {}

      @Entity(from = C.class, name = "left.d")
      record D(@Grain String id) {}

      @Mart
      @Query("SELECT COUNT(*) AS n FROM \\"left\\".b__rejected")
      record Rejects(long n) {}
      """;

  private Projects() {}

  /**
   * 1,000 tables: 50 dimensions and 250 facts, each with a source, and 400 marts. Fact i refers to
   * dimension 0 and to dimension 1 + i % 49; mart i reads fact i % 250.
   */
  static String large() {
    StringBuilder records = new StringBuilder();
    for (int i = 0; i < 50; i++) {
      records.append(
          """
          @Source("bronze.dim_#") record RawDim#(String id, String label) {}
          @Entity(from = RawDim#.class, name = "dim_#") record Dim#(@Grain String id, String label) {}
          """
              .replace("#", "" + i));
    }
    for (int i = 0; i < 250; i++) {
      records.append(
          """
          @Source("bronze.fact_#") record RawFact#(String id, String hubId, String ownId, Long n) {}
          @Entity(from = RawFact#.class, name = "fact_#")
          record Fact#(@Grain String id, @References(Dim0.class) String hubId,
              @References(Dim%d.class) String ownId, @Min("0") Long n) {}
          """
              .replace("#", "" + i)
              .formatted(1 + i % 49));
    }
    for (int i = 0; i < 400; i++) {
      records.append(
          """
          @Mart(from = Fact%d.class, name = "mart_#")
          record Mart#(@Grain @From("hub.label") String hub, @Grain @From("own.label") String own,
              @Sum("n") Long total#) {}
          """
              .replace("#", "" + i)
              .formatted(i % 250));
    }
    return records.toString();
  }

  /**
   * 80 tables in layers of the given width, of which each reads the given number of earlier ones.
   */
  static String dense(int width, int reads) {
    StringBuilder records = new StringBuilder();
    for (int i = 0; i < 80; i++) {
      int earlier = i / width * width;
      int shift = i % width;
      String from =
          IntStream.range(0, Math.min(reads, earlier))
              .mapToObj(
                  n ->
                      "T"
                          + Math.floorMod(
                              earlier - 1 - (n + shift) % Math.max(reads, width), earlier)
                          + ".class")
              .distinct()
              .collect(joining(", "));
      String name = "layer" + i / width + ".t" + i;
      records
          .append(
              earlier == 0
                  ? "@Source(\"" + name + "\")"
                  : "@Entity(from = {" + from + "}, name = \"" + name + "\") @Dedupe")
          .append(" record T" + i + "(@Grain String id) {}\n");
    }
    return records.toString();
  }
}
