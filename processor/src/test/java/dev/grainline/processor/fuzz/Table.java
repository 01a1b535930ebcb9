package dev.grainline.processor.fuzz;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record, and what its table must hold.
 *
 * @param name {@code schema.table}
 * @param file of a file or a seed
 * @param key columns that tell its rows apart; of history, its current rows
 * @param loads its rows after each load
 */
record Table(
    Declaration declaration,
    String name,
    Role role,
    @Nullable FileForm file,
    List<Column> columns,
    List<Column> key,
    List<Link> links,
    List<List<Row>> loads,
    Expected expected) {
  static final LocalDate START = LocalDate.of(2024, 1, 1);

  enum Role {
    SOURCE,
    SEED,
    FILE,
    CALENDAR,
    MODEL,
    HISTORY
  }

  /**
   * What else the last load must show.
   *
   * @param fails whether it breaks the grain
   * @param warnings the number of rows that the audits which only warn find
   * @param rawColumns the columns of the rejected rows that read the same on every engine
   * @param rejected those rows, each with its failed rules last; null without a quarantine
   */
  record Expected(
      boolean fails, int warnings, List<Column> rawColumns, @Nullable List<List<String>> rejected) {
    static final Expected NOTHING = new Expected(false, 0, List.of(), null);
  }

  /** Each load runs at midnight, after its day. */
  static LocalDateTime timeOf(int load) {
    return START.plusDays(load + 1).atStartOfDay();
  }

  Table declaredAs(Declaration edited) {
    return new Table(edited, name, role, file, columns, key, links, loads, expected);
  }

  String record() {
    return declaration.name();
  }

  boolean isModel() {
    return role == Role.MODEL || role == Role.HISTORY;
  }

  boolean declaresGrain() {
    return role == Role.CALENDAR || declaration.line().contains("@Grain ");
  }

  List<Row> current(int load) {
    return loads.get(load).stream().filter(row -> row.get(History.VALID_TO) == null).toList();
  }
}
