package dev.grainline.processor.uses;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What users' SQL takes from the tables that it names.
 *
 * @param own the table that the SQL belongs to
 */
record SqlIntakes(TableIndex tables, TableName own) {
  /** Statements that touch no column but those that they name. */
  private static final Pattern NAMES_ITS_COLUMNS =
      Pattern.compile(
          "(?is)\\s*(GRANT|REVOKE|ANALYZE|VACUUM|COMMENT|ALTER|DROP|CREATE\\s+(UNIQUE\\s+)?INDEX)\\b[^;]*");

  Stream<Intake> of(UserSql sql, Manner manner) {
    return Stream.concat(
        tables.columns(sql.columns().named()).map(column -> Intake.of(column, manner)),
        beyondNamed(sql, manner));
  }

  /** The rows that it reads, and the columns that it may read. */
  Stream<Intake> beyondNamed(UserSql sql, Manner manner) {
    List<TableName> read = sql.columns().complete() ? sql.tables() : mentioned(sql);
    Stream<Spot> possible =
        sql.columns().complete()
            ? tables.columns(sql.columns().possible())
            : read.stream().flatMap(tables::columnsOf);
    return Stream.concat(
        possible.map(column -> Intake.possibly(column, manner)),
        read.stream()
            .map(
                table ->
                    new Intake(tables.rows(table), "", Manner.READ, sql.tables().contains(table))));
  }

  /** For SQL that runs before or after a model's query, and is never checked. */
  Stream<Intake> ofStatement(UserSql sql) {
    return NAMES_ITS_COLUMNS.matcher(sql.written()).matches()
        ? mentioned(sql).stream().flatMap(table -> namedIn(sql.written(), table, Manner.SQL))
        : of(sql, Manner.SQL);
  }

  /** The columns of the table whose names stand in the text. */
  Stream<Intake> namedIn(String text, TableName table, Manner manner) {
    String plain = plain(text);
    return tables
        .columnsOf(table)
        .filter(column -> holds(plain, column.name()))
        .map(column -> Intake.possibly(column, manner));
  }

  /** Also in strings and in the arguments of macros, which no parser would take for tables. */
  private List<TableName> mentioned(UserSql sql) {
    String plain = plain(sql.written());
    Stream<TableName> found =
        tables
            .relations()
            .filter(
                table ->
                    Stream.of(table.name(), table.writtenName())
                        .anyMatch(name -> holds(plain, name.schema() + "." + name.table())))
            .map(Relation::name);
    return Stream.of(
            sql.tables().stream(),
            found,
            Stream.of(own).filter(unused -> holds(plain, "this_model")))
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  private static String plain(String text) {
    return text.replace("\"", "")
        .replaceAll("\\s++", " ")
        .replaceAll(" ?\\. ?", ".")
        .toLowerCase(Locale.ROOT);
  }

  private static boolean holds(String plain, String name) {
    String wanted = plain(name);
    return plain.contains(wanted)
        && Pattern.compile("(?<!\\w)" + Pattern.quote(wanted) + "(?!\\w)").matcher(plain).find();
  }
}
