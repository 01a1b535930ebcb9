package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Names and texts that mean something to SQL, SQLMesh, Jinja or YAML stay names and texts. */
class AwkwardTextIT extends Scenario {
  private static final String TEXT =
      "it's \\ \\n @start_ds @{x} {{ x {% y {# */ -- ; \"q\" $$ %s ? dialect x,\nnaïve 😀\\";
  private static final String RECORDS =
      """
      @Source("raw.words")
      record Words(
          int order, String user, String uuid, String select, String currentUser,
          @Column("My Col: #1") String spaced, LocalDate end, String text) {}

      /**
       * It's \\ @start_ds {{ x {% y ; dialect x, naïve.
       *
       * @param user who's {{ there; @end_ds \\
       */
      @Entity(from = Words.class, name = "select.order")
      @OwnedBy("o'brien {{ @team")
      record Order(
          @Grain int order, @NotNull String user, @Unique String uuid, @Length(max = 9) String select,
          @OneOf("me") String currentUser, @Column("it's \\"so\\"") String spaced) {}

      @Entity(from = Words.class) @IncrementalByKey
      record Group(@Grain int order, @Grain String select, String currentUser) {}

      @Entity(from = Words.class) @IncrementalByTime("end")
      record Table(@Grain int order, String select, String currentUser, LocalDate end) {}

      @Entity(from = Words.class) @View
      record Where(@Grain int order, String select, String currentUser) {}

      @Entity(from = Words.class) @Scd2
      record User(@Grain int order, String user, String uuid, LocalDate end) {}

      @Source("raw.notes") record Notes(int id, String größe, Note note) {}
      record Note(@Column("it's") String owner, @Column("who's") Name name) {}
      record Name(String first) {}

      @Entity(from = Notes.class)
      record Noted(
          @Grain int id, @From("note.owner") String owner, @From("note.name.first") String first) {}

      @Entity(from = Notes.class)
      record Picked(@Grain int id, @Sql(OWNER_SQL) String owner, @Sql(FIRST_SQL) String first) {}

      @Mart @View @Query("WITH n AS (SELECT * FROM raw.notes) SELECT id, \\"größe\\" FROM (SELECT * FROM n) m")
      record Starred(@Grain int id, String größe) {}

      @Entity(from = Words.class)
      record Tally(@Grain int order, @From("user") String checked, @From("user") String converted) {}

      @Entity(from = Words.class) @References(value = Tally.class, as = "tally", by = "order=order")
      record Audited(@Grain int order) {}

      @Entity(from = Words.class) @References(value = Tally.class, as = "tally", by = "order=order", onFail = OnFail.QUARANTINE)
      record Sifted(@Grain int order) {}

      @Entity(from = Words.class, onBadValue = OnBadValue.QUARANTINE) @Scd2(closeDeleted = true)
      record Held(@Grain int order, @From("user") @Length(max = 3, onFail = OnFail.QUARANTINE) String history) {}

      interface Texts {
        String AWKWARD = AWKWARD_LITERAL;
      }

      enum Odd { @Stored(value = Texts.AWKWARD, aliases = "{{") ODD }

      @Entity(from = Words.class)
      @Check(name = "quoted", sql = "kept <> '{{ ; */ @end_ds -- \\\\'")
      record Literals(
          @Grain int order,
          @From("text") @OneOf({Texts.AWKWARD, "{{"}) String kept,
          @From("text") @NullIf(Texts.AWKWARD) String dropped,
          @From("text") @Default(Texts.AWKWARD) String filled,
          @From("text") Odd odd,
          @From("text") @Matches("it's \\\\\\\\ .*@start_ds.*\\\\{\\\\{.*\\\\*/ -- ;.*\\\\nnaïve .\\\\\\\\|\\\\{\\\\{") String matched,
          @Sql("'a''b \\\\ @start_ds {{ {% */ ; --'") String written) {}
      """;

  @Override
  protected void play() {
    String owner =
        engine.pick(
            "json_extract_string(note, '$.\"it''s\"')",
            "note->>'it''s'",
            "json_extract_scalar(note, '$[\"it''s\"]')");
    String first =
        engine.pick(
            "note->'who''s'->>'first'",
            "note->'who''s'->>'first'",
            "json_extract_scalar(json_extract(note, '$[\"who''s\"]'), '$.first')");
    project.compile(
        RECORDS
            .replace("AWKWARD_LITERAL", Driver.GSON.toJson(TEXT))
            .replace("OWNER_SQL", Driver.GSON.toJson(owner + " || '!'"))
            .replace("FIRST_SQL", Driver.GSON.toJson(first))
            .replace("\\u0027", "'"));
    if (project.isDbt()) {
      project.append(
          "dbt_project.yml", "models:\n  +persist_docs: {relation: true, columns: true}\n");
    }
    project.load(
        "raw.words",
        List.of(
            "order INT",
            "user",
            "uuid",
            "select",
            "current_user",
            "\"My Col: #1\"",
            "end DATE",
            "text"),
        List.of(
            List.of("1", "ann", "u1", "s", "me", "c", "2024-01-01", TEXT),
            List.of("2", "bob", "u2", "s", "me", "c", "2024-01-02", "{{"),
            List.of("3", "cy", "u3", "s", "me", "c", "2024-01-02", "=NULL")));
    project.load(
        "raw.notes",
        List.of("id INT", "\"größe\"", "note " + engine.pick("JSON", "JSONB", "VARCHAR")),
        List.of(List.of("1", "XL", "{\"it's\": \"mine\", \"who's\": {\"first\": \"Ann\"}}")));
    project.plan("2024-01-02").succeeded();
    project.query("UPDATE raw.words SET \"user\" = 'anna' WHERE \"order\" = 1");
    project.run("2024-01-03").succeeded();
  }

  @Test
  void reservedWordsAreOrdinaryNames() {
    project.assertRows(
        "SELECT * FROM \"select\".\"order\" WHERE \"order\" = 1", "1 | anna | u1 | s | me | c");
    assertThat(project.columnTypes("select.order").keySet())
        .containsExactly("order", "user", "uuid", "select", "current_user", "it's \"so\"")
        .inOrder();
    for (String table : List.of("group", "table", "where")) {
      project.assertRows(
          "SELECT \"order\", \"select\", \"current_user\" FROM silver.\"" + table + '"',
          "1 | s | me\n2 | s | me\n3 | s | me");
    }
    project.assertRows(
        "SELECT \"user\", uuid, \"end\" FROM silver.\"user\" WHERE \"order\" = 1",
        "ann | u1 | 2024-01-01\nanna | u1 | 2024-01-01");
  }

  @Test
  void aJsonKeyMayHoldAnApostrophe() {
    project.assertRows("SELECT * FROM silver.noted", "1 | mine | Ann");
  }

  @Test
  void aStarInAViewMayStandForAnyLetters() {
    project.assertRows("SELECT * FROM gold.mart_starred", "1 | XL");
  }

  @Test
  void aReferencedTableMayHaveColumnsNamedLikeOurAliases() {
    project.assertRows(
        "SELECT * FROM silver.audited JOIN silver.sifted USING (\"order\")", "1\n2\n3");
  }

  @Test
  void aQuarantinedKeyStaysOpenBesideAColumnNamedHistory() {
    project.assertRows(
        "SELECT history FROM silver.held WHERE \"order\" = 1 AND valid_to IS NULL", "ann");
  }

  @Test
  void aKeyInTheUsersSqlMayHoldAnApostrophe() {
    project.assertRows("SELECT owner, \"first\" FROM silver.picked", "mine! | Ann");
  }

  @Test
  void literalsStayText() {
    assertThat(
            project.query(
                "SELECT kept, dropped, filled, odd FROM silver.literals ORDER BY \"order\""))
        .containsExactly(
            Arrays.asList(TEXT, null, TEXT, TEXT),
            List.of("{{", "{{", "{{", TEXT),
            Arrays.asList(null, null, TEXT, null))
        .inOrder();
    project.assertRows(
        "SELECT DISTINCT written FROM silver.literals", "a'b \\ @start_ds {{ {% */ ; --");
  }

  @Test
  void descriptionsReachTheDatabase() {
    String table = project.physicalTables("select.order").get(0);
    String name = table.substring(table.indexOf('.') + 1);
    project.assertRows(
        engine.pick(
            "SELECT comment FROM duckdb_tables() WHERE table_name = '" + name + "'",
            "SELECT obj_description('\"" + table.replace(".", "\".\"") + "\"'::regclass)",
            "SELECT comment FROM system.metadata.table_comments WHERE catalog_name ="
                + " current_catalog AND schema_name = '"
                + table.substring(0, table.indexOf('.'))
                + "' AND table_name = '"
                + name
                + "'"),
        "It's \\ @start_ds {{ x {% y ; dialect x, naïve.");
  }
}
