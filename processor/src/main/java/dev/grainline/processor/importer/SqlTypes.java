package dev.grainline.processor.importer;

import dev.grainline.Dialect;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.ColumnType.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the name of a SQL type, as engines and SQLMesh print it.
 *
 * @param dialect null for an engine that is none of these
 */
record SqlTypes(@Nullable Dialect dialect) {
  private static final Pattern ARRAY =
      Pattern.compile("(?is)(.+)\\[\\d*]|array\\s*[(<](.+)[)>]|(.+) array");
  private static final Pattern STRUCT = Pattern.compile("(?is)(?:struct|row)\\s*[(<](.+)[)>]");
  private static final Pattern MEMBER =
      Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*+)\"|([^\\s:]+)):?\\s+(.+)");
  private static final Pattern DECIMAL =
      Pattern.compile(
          "(?i)(?:decimal|numeric|number)\\s*(?:\\((\\d{1,4})(?:,\\s*(-?\\d{1,4}))?\\))?");
  private static final Map<String, ColumnType> NAMED = named();

  /** Of a column, which can keep a type that a document or a list cannot. */
  FoundField.Content ofColumn(String sql) {
    FoundField.Content usual = of(sql);
    return usual instanceof FoundField.AsText && dialect != null
        ? DraftedTypes.opaqueOf(sql, dialect)
            .<FoundField.Content>map(FoundField.Plain::new)
            .orElse(usual)
        : usual;
  }

  /** Unknown types are read as text. */
  FoundField.Content of(String sql) {
    return find(sql)
        .orElse(
            new FoundField.AsText(
                "is " + sql + ", which has no Java type here, so it is a String."));
  }

  Optional<FoundField.Content> find(String sql) {
    String text = sql.strip();
    Matcher array = ARRAY.matcher(text);
    if (array.matches()) {
      int group = array.group(1) != null ? 1 : array.group(2) != null ? 2 : 3;
      // PostgreSQL casts an array of JSON to one of text, and not to JSON.
      String element = array.group(group).replaceFirst("(?i)^jsonb?$", "text");
      return Optional.of(FoundField.listOf(of(element)));
    }
    Matcher struct = STRUCT.matcher(text);
    if (struct.matches()) {
      return Optional.of(struct(struct.group(1)));
    }
    Matcher decimal = DECIMAL.matcher(text);
    if (decimal.matches()) {
      return Optional.of(decimal(number(decimal.group(1)), number(decimal.group(2))));
    }
    String name = text.toLowerCase(Locale.ROOT).replaceAll("(?s)\\s*[(<].*[)>]", "");
    ColumnType floating = dialect == Dialect.DUCKDB ? Scalar.FLOAT : Scalar.DOUBLE;
    return Optional.ofNullable(name.equals("float") ? floating : NAMED.get(name))
        .map(FoundField.Plain::new);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** Any guess at the digits would round some value. */
  private static FoundField.Content decimal(int precision, int scale) {
    return precision >= 1
            && precision <= ColumnType.Decimal.MAX_PRECISION
            && scale >= 0
            && scale <= precision
        ? new FoundField.Plain(new ColumnType.Decimal(precision, scale))
        : new FoundField.AsText(
            "is a number with no limit of 38 digits or fewer, so it is a String. In a model, make"
                + " it a BigDecimal with the @Decimal that you expect.");
  }

  private FoundField.Content struct(String members) {
    List<FoundField> fields = new ArrayList<>();
    for (String text : splitAtCommas(members)) {
      Matcher member = MEMBER.matcher(text.strip());
      if (!member.matches()) {
        return FoundField.JSON;
      }
      String name =
          member.group(1) == null ? member.group(2) : member.group(1).replace("\"\"", "\"");
      fields.add(new FoundField(name, of(member.group(3))));
    }
    return new FoundField.Nested(fields, false);
  }

  /** At those outside quotes and brackets. */
  private static List<String> splitAtCommas(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int from = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (next == '"' || next == '\'') {
        quote = next;
      } else if (next == '(' || next == '<') {
        depth++;
      } else if (next == ')' || next == '>') {
        depth--;
      } else if (next == ',' && depth == 0) {
        parts.add(text.substring(from, i));
        from = i + 1;
      }
    }
    parts.add(text.substring(from));
    return parts;
  }

  private static Map<String, ColumnType> named() {
    Map<String, ColumnType> types = new HashMap<>();
    Map.<ColumnType, String>ofEntries(
            Map.entry(
                Scalar.TEXT,
                "text,varchar,nvarchar,char,nchar,bpchar,character,character varying,string,name,"
                    + "citext,enum,clob,nclob,longvarchar,longnvarchar"),
            Map.entry(Scalar.JSON, "json,jsonb,map,union,variant"),
            Map.entry(Scalar.BOOLEAN, "boolean,bool"),
            Map.entry(Scalar.SHORT, "smallint,int2,smallserial,tinyint,utinyint"),
            Map.entry(Scalar.INT, "integer,int,int4,serial,usmallint"),
            Map.entry(Scalar.LONG, "bigint,int8,bigserial,uinteger,uint"),
            Map.entry(new ColumnType.Decimal(20, 0), "ubigint"),
            Map.entry(new ColumnType.Decimal(38, 0), "hugeint,int128"),
            Map.entry(Scalar.FLOAT, "real,float4"),
            Map.entry(Scalar.DOUBLE, "double,double precision,float8"),
            Map.entry(Scalar.DATE, "date"),
            Map.entry(Scalar.UUID, "uuid"),
            Map.entry(
                Scalar.WALL_CLOCK,
                "timestamp,timestamp without time zone,timestampntz,datetime,timestamp_s,"
                    + "timestamp_ms,timestamp_ns"),
            Map.entry(Scalar.ZONED, "timestamptz,timestamp with time zone,timestamp_with_timezone"))
        .forEach(
            (type, names) -> List.of(names.split(",", -1)).forEach(name -> types.put(name, type)));
    return Map.copyOf(types);
  }
}
