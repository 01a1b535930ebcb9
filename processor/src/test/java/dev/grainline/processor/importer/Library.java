package dev.grainline.processor.importer;

import dev.grainline.processor.format.Bundled;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.util.stream.Stream;

/** The hand-written project of {@code fixtures/library.txt}, and its sources day by day. */
record Library(LiveProject project, Engine engine) {
  /** With these views, which stack up, the project has over sixty models. */
  private static final int CHAIN = 22;

  private static final String DUCKDB = "type: duckdb\ndatabase: db.duckdb";
  private static final String POSTGRES =
      """
      type: postgres
      host: {{ env_var('PGHOST') }}
      port: {{ env_var('PGPORT') }}
      user: {{ env_var('PGUSER') }}
      password: "{{ env_var('PGPASSWORD') }}"
      database: {{ env_var('PGDATABASE') }}
      """;

  void write() throws IOException {
    String text =
        Bundled.text(Library.class, "/fixtures/library.txt")
            .replaceAll("«(.*?)¦(.*?)»", engine.pick("$1", "$2", ""));
    Stream.of(text.split("(?m)^//// ", -1))
        .skip(1)
        .map(file -> file.split("\n", 2))
        .forEach(file -> project.write(file[0], file[1]));
    for (int link = 1; link <= CHAIN; link++) {
      project.write(
          "models/chain/link_" + link + ".sql",
          "MODEL (name chain.link_%d, kind %s);\nSELECT id, (fee + 1)::DECIMAL(8, 2) AS fee FROM %s;\n"
              .formatted(
                  link,
                  link % 2 == 0 ? "VIEW" : "FULL",
                  link == 1 ? "facts.loan" : "chain.link_" + (link - 1)));
    }
    project.write(
        "config.yaml",
        """
        project: library
        gateways:
          local:
            connection:
        %s
        model_defaults: {dialect: %s, start: '2024-01-01'}
        variables: {marts: marts, least: 2, skipped: void}
        """
            .formatted(
                engine.pick(DUCKDB, POSTGRES, "").indent(6),
                engine.pick("duckdb", "postgres", "")));
    project.reload();
    if (engine == Engine.POSTGRES) {
      Workspace.pinConnection(project);
    }
  }

  /** The sources keep only the latest loans and shelves, and lose member 3 on the second day. */
  void load(int day) {
    String date = "2024-01-0" + day;
    project.load(
        "raw.members",
        "id INT | name TEXT | tier TEXT | branch_id INT | changed_at TIMESTAMP\n"
            + "1 | Ann | %s | 1 | %s 08:00:00\n".formatted(day % 2 == 0 ? "gold" : "basic", date)
            + "2 | Bo%d | basic | %s | 2024-01-01 08:00:00\n".formatted(day, day < 3 ? "2" : "1")
            + (day == 1
                ? "3 | Cy | gold | 2 | 2024-01-01 09:00:00"
                : "%d | Di | gold | 2 | %s 09:00:00".formatted(10 + day, date)));
    project.load(
        "raw.loans",
        "id INT | member_id INT | book_id INT | lent_at TIMESTAMP | fee DECIMAL(8,2) | status"
            + " VARCHAR(12)\n"
            + "%1$d1 | 1 | 1 | %2$s 00:00:00 | 1.50 | open\n%1$d2 | 2 | 1 | %2$s 10:00:00 | %1$d.25 | open\n%1$d3 | 1 | 2 | %2$s 23:00:00 | 5.00 | void"
                .formatted(day, date));
    project.load(
        "raw.books",
        engine.pick(
                "id INT | title TEXT | price DECIMAL(8,2) | cover BLOB | opens TIME | term INTERVAL"
                    + " | weight HUGEINT | place STRUCT(shelf INT)",
                "id INT | title TEXT | price DECIMAL(8,2) | cover BYTEA | opens TIME | term"
                    + " INTERVAL | weight NUMERIC | place POINT",
                "")
            + "\n1 | Atlas | %1$d.00 | ab | 09:30:00 | 14 days | %2$s | %3$s\n2 | Verse | 4.00 | NULL | 10:00:00 | 1 month | 7 | NULL"
                .formatted(
                    10 + day / 2,
                    engine.pick(
                        "12345678901234567890123",
                        "1.000000000000000000000000000000000000000001",
                        ""),
                    engine.pick("={'shelf': 3}", "(1,2)", "")));
    project.load(
        "raw.shelves",
        "book_id INT | day DATE | shelf TEXT\n1 | %1$s | s%2$d\n%3$d | %1$s | new"
            .formatted(date, day / 2, day + 1));
    project.load("raw.pings", "member_id INT | at_door TEXT\n1 | east\n1 | east");
  }
}
