package dev.grainline.internal.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.FileColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Fills in the SQL of a reader, as {@code grainline_readers.py} does inside SQLMesh.
 *
 * <p>A part starts at a line {@code -- name}. <code>${name}</code> stands for the given value of
 * that name, or else for the part. <code>${each:name}</code> and <code>${any:name}</code> repeat it
 * for every column, with commas or {@code OR}; there {@code n}, {@code alias} and {@code name} are
 * the column's, and a part {@code name_form} comes first.
 */
final class ReaderText {
  private static final Pattern PART = Pattern.compile("(?ms)^-- (\\w+)[^\\n]*\\n(.*?)(?=^-- |\\z)");
  private static final Pattern HOLE = Pattern.compile("\\$\\{(?:(each|any):)?(\\w+)}");

  private final Map<String, String> parts = new HashMap<>();
  private final List<FileColumn> columns;

  ReaderText(String reader, List<FileColumn> columns) {
    PART.matcher(reader).results().forEach(part -> parts.put(part.group(1), part.group(2).strip()));
    this.columns = columns;
  }

  /** The values are SQL, and are not searched for holes. */
  String part(String name, Map<String, String> values) {
    return values.containsKey(name)
        ? values.get(name)
        : HOLE.matcher(requireNonNull(parts.get(name), name))
            .replaceAll(hole -> Matcher.quoteReplacement(filled(hole, values)));
  }

  private String filled(MatchResult hole, Map<String, String> values) {
    return hole.group(1) == null
        ? part(hole.group(2), values)
        : IntStream.range(0, columns.size())
            .mapToObj(i -> ofColumn(hole.group(2), i, values))
            .collect(joining(hole.group(1).equals("each") ? ",\n  " : " OR "));
  }

  private String ofColumn(String name, int index, Map<String, String> values) {
    FileColumn column = columns.get(index);
    Map<String, String> own = new HashMap<>(values);
    own.put("n", Integer.toString(index + 1));
    own.put("alias", Quoting.identifier(column.name()));
    own.put("name", Quoting.literal(column.name()));
    String special = name + "_" + column.form().word();
    return part(parts.containsKey(special) ? special : name, own);
  }
}
