package dev.grainline.processor.run;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The ways from input rows to a model's rows: JSON paths, unnesting, unions and dedupe. */
class MappingIT extends Scenario {
  private static final String RECORDS =
      """
      enum Status { @Stored(value = "paid", aliases = "PAID") PAID, @Stored("open") OPEN }

      record Buyer(String fullName, @Column("Zip Code") String zip) {}
      record Line(String sku, Integer units) {}
      record Payload(
          Buyer buyer, BigDecimal total, Boolean gift, Instant sentAt, List<Line> lines,
          List<String> tags, List<Integer> sizes, @Json String extra) {}
      @Source("raw.events") record Event(int id, Payload payload, List<String> labels) {}

      @Entity(from = Event.class)
      record Flat(
          @Grain int id,
          @From("payload.buyer.fullName") String name, @From("payload.buyer.zip") String zip,
          @From("payload.total") @Decimal(precision = 20, scale = 2) BigDecimal total,
          @From("payload.gift") Boolean gift, @From("payload.sentAt") Instant sentAt,
          @From("payload.tags") List<String> tags, @From("payload.sizes") List<Integer> sizes,
          @From("payload.extra") @Json String extra) {}

      @Entity(from = Event.class) @Unnest("payload.lines")
      record Item(
          @Grain int id, @Grain @From("payload.lines.sku") String sku,
          @From("payload.lines.units") Integer units) {}

      @Entity(from = Event.class) @Unnest("payload.tags")
      record Tag(@Grain int id, @Grain @From("payload.tags") @Upper String tag) {}

      @Entity(from = Event.class) @Unnest("labels")
      record Label(@Grain int id, @Grain @From("labels") String label) {}

      @Source("raw.live")
      record Live(int id, Status status, @Json String doc, Instant at, UUID uuid, Long cents) {}
      @Source("raw.archive")
      record Archive(String ref, String status, String doc, String at, String uuid, String euros) {}

      @Entity(from = {Live.class, Archive.class}, where = "uuid IS NOT NULL")
      record Journey(
          @Grain @From(value = "ref", source = Archive.class) int id,
          @Default("open") Status status, @Default("[]") @Json String doc, Instant at, UUID uuid,
          @Sql(value = "cents * 0.01", source = Live.class)
          @From(value = "euros", source = Archive.class)
          @Decimal(precision = 12, scale = 2) BigDecimal amount,
          @Sql(value = "'live'", source = Live.class) @Sql("'archive'") String origin) {}

      @Source("raw.changes") record Change(int id, Integer version, String op, String note) {}

      @Entity(from = Change.class) @Dedupe(latestBy = "version", where = "op <> 'delete'")
      record Latest(@Grain int id, String note) {}

      @Entity(from = Change.class, where = "op <> 'delete'") @Dedupe(earliestBy = "version")
      record Earliest(@Grain int id, Integer version, String note) {}
      """;

  @Override
  protected void play() {
    project.compile(RECORDS);
    project.load(
        "raw.events",
        List.of(
            "id INT",
            "payload " + engine.pick("JSON", "JSONB", "VARCHAR"),
            "labels " + engine.pick("TEXT[]", "TEXT[]", "ARRAY(VARCHAR)")),
        List.of(
            List.of(
                "1",
                """
                {"buyer": {"full_name": "Zo\\u00eb \\"Z\\"", "fullName": "no", "Zip Code": "007"},
                 "total": 12.50, "gift": true, "sent_at": "2024-01-02T00:30:00+02:00",
                 "lines": [{"sku": "a", "units": 2}, {"sku": "b"}],
                 "tags": ["x", "y"], "sizes": [3, "4", null], "extra": [true]}\
                """,
                "=ARRAY['p', 'q']"),
            List.of(
                "2",
                """
                {"buyer": {"fullName": "Bo"}, "total": "123456789012345678.91", "gift": null,
                 "sentAt": "2024-01-02 10:00:00", "lines": [], "tags": [], "extra": null}\
                """,
                "=ARRAY[]"),
            List.of("3", "{\"buyer\": null, \"lines\": null}", "=NULL"),
            List.of("4", "=NULL", "=NULL")));
    loadUnion();
    project.load(
        "raw.changes",
        """
        id INT | version INT | op     | note
        1      | 1           | insert | first
        1      | 10          | update | tenth
        1      | 9           | update | ninth
        1      | NULL        | update | undated
        2      | 1           | insert | gone
        2      | 2           | delete | NULL
        3      | 1           | insert | a
        3      | 1           | insert | B
        3      | 1           | insert | NULL
        4      | NULL        | insert | only
        """);
    project.plan("2024-01-02").succeeded();
  }

  private void loadUnion() {
    if (engine != Engine.TRINO) {
      project.query("CREATE TYPE status AS ENUM ('paid', 'PAID', 'open')");
    }
    project.load(
        "raw.live",
        """
        id INT | status %s | doc %s | at %s | uuid UUID | cents BIGINT
        1 | PAID | [1]  | 2024-01-01 10:00:00+01:00 | 00000000-0000-0000-0000-000000000001 | 1999
        2 | NULL | NULL | NULL                      | 00000000-0000-0000-0000-000000000002 | NULL
        3 | open | NULL | NULL                      | NULL                                 | 5
        """
            .formatted(
                engine.pick("status", "status", "VARCHAR"),
                engine.pick("JSON", "JSONB", "VARCHAR"),
                engine.pick("TIMESTAMPTZ", "TIMESTAMPTZ", "TIMESTAMP(6) WITH TIME ZONE")));
    project.load(
        "raw.archive",
        """
        ref | status | doc  | at                   | uuid                                 | euros
        4   | paid   | [4]  | 2023-06-01T10:00:00Z | 00000000-0000-0000-0000-000000000004 | 4.5
        5   | bad    | NULL | NULL                 | NULL                                 | NULL
        """);
  }

  @Test
  void pathsReadScalarsBySnakeCaseThenByName() {
    project.assertRows(
        "SELECT id, name, zip, total, gift, sent_at FROM silver.flat",
        """
        1 | Zoë "Z" | 007  | 12.50                 | true | 2024-01-01 22:30:00
        2 | Bo      | NULL | 123456789012345678.91 | NULL | 2024-01-02 10:00:00
        3 | NULL    | NULL | NULL                  | NULL | NULL
        4 | NULL    | NULL | NULL                  | NULL | NULL
        """);
  }

  @Test
  void pathsReadListsAndDocuments() {
    project.assertRows(
        "SELECT id, tags, sizes, extra FROM silver.flat",
        """
        1 | [x, y] | [3, 4, NULL] | [true]
        2 | []     | NULL         | NULL
        3 | NULL   | NULL         | NULL
        4 | NULL   | NULL         | NULL
        """);
  }

  @Test
  void unnestGivesOneRowPerElement() {
    project.assertRows("SELECT id, sku, units FROM silver.item", "1 | a | 2\n1 | b | NULL");
    project.assertRows("SELECT id, tag FROM silver.tag", "1 | X\n1 | Y");
    project.assertRows("SELECT id, label FROM silver.label", "1 | p\n1 | q");
  }

  @Test
  void aUnionCastsEveryBranch() {
    project.assertRows(
        "SELECT id, status, doc, \"at\", amount, origin FROM silver.journey",
        """
        1 | paid | [1] | 2024-01-01 09:00:00 | 19.99 | live
        2 | open | []  | NULL                | NULL  | live
        4 | paid | [4] | 2023-06-01 10:00:00 | 4.50  | archive
        """);
    project.assertRows(
        "SELECT uuid FROM silver.journey WHERE id = 4", "00000000-0000-0000-0000-000000000004");
  }

  @Test
  void dedupePutsNullsLastBreaksTiesByCodePointAndThenFilters() {
    project.assertRows("SELECT id, note FROM silver.latest", "1 | tenth\n3 | B\n4 | only");
  }

  @Test
  void whereComesBeforeDedupe() {
    project.assertRows(
        "SELECT id, version, note FROM silver.earliest",
        """
        1 | 1    | first
        2 | 1    | gone
        3 | 1    | B
        4 | NULL | only
        """);
  }
}
