-- query: Reads each file by itself, line by line, since DuckDB's sniffer can take any line for the header.
SELECT ${each:value},
  "file" AS "_gl_file", "line" AS "_gl_line", [${each:present}] AS "_gl_has", CAST(NULL AS TEXT) AS "_gl_fault"
FROM (${rows}) AS "rows"
ORDER BY "rows"."nth", "rows"."line"
-- rows: Each row is judged by itself and by its file's first lines, so the cells are never stored.
WITH "paired" AS MATERIALIZED (
  /* This reading loses what follows a lone CR. The other takes CR LF for two line ends. */
  SELECT CAST("file_index" AS INT) AS "id", ROW_NUMBER() OVER () AS "at", COALESCE("text", '') AS "text"
  FROM READ_CSV(${path}, new_line = '\r\n', ignore_errors = TRUE, ${by_line})
), "sizes" AS MATERIALIZED (
  SELECT "id", "file", "first", "bytes" = COALESCE("kept", -1) AS "whole"
  FROM (
    SELECT CAST("file_index" AS INT) AS "id", ANY_VALUE("filename") AS "file", SUM(STRLEN("text")) AS "bytes"
    FROM READ_CSV(${path}, new_line = '\n', ${by_line}) GROUP BY "file_index"
  ) AS "all"
  LEFT JOIN (SELECT "id", MIN("at") AS "first", SUM(STRLEN("text")) AS "kept" FROM "paired" GROUP BY "id") AS "read" USING ("id")
), "single" AS MATERIALIZED (
  /* The files that have a lone CR go by a negative number. */
  SELECT -1 - "id" AS "id", "at", "text" FROM (
    SELECT CAST("file_index" AS INT) AS "id", ROW_NUMBER() OVER () AS "at", COALESCE("text", '') AS "text"
    FROM READ_CSV(${path}, new_line = '\n', ${by_line})
  ) AS "all"
  SEMI JOIN (${few}(SELECT "id" FROM "sizes" WHERE NOT "whole") AS "few") AS "unpaired" USING ("id")
), "lines" AS NOT MATERIALIZED (
  SELECT "id", "at", "text" FROM "paired" UNION ALL SELECT "id", "at", "text" FROM "single"
), "files" AS MATERIALIZED (${few}(
  SELECT "id", "file", "first" FROM "sizes" WHERE "whole"
  UNION ALL
  SELECT "starts"."id", "file", "starts"."first"
  FROM (SELECT "id", MIN("at") AS "first" FROM "single" GROUP BY "id") AS "starts" JOIN "sizes" ON "sizes"."id" = -1 - "starts"."id"
) AS "few"), "tops" AS MATERIALIZED (
  SELECT "id", "at", "text" FROM "lines" JOIN "files" USING ("id")
  WHERE "at" - "first" - ${skip_top} BETWEEN 0 AND 199
), "headers" AS MATERIALIZED (${few}(
  /* The line and the delimiter that give the most of the declared names. */
  SELECT DISTINCT ON ("id") "id", "file", "first", "at" AS "header", "delimiter", LEN(LIST_FILTER([${each:name}], "name" -> CONTAINS(
    "delimiter" || LOWER(TRANSLATE("text", ${padding}, '')) || "delimiter", "delimiter" || LOWER(TRANSLATE("name", ${padding}, '')) || "delimiter"))) AS "named"
  FROM "tops" JOIN "files" USING ("id") CROSS JOIN (SELECT UNNEST(${delimiters}) AS "delimiter") AS "delimiters"
  WHERE "at" - "first" - ${skip_top} < 100
  ORDER BY "id", "named" DESC, LEN(STRING_SPLIT("text", "delimiter")) DESC, "at", "delimiter" DESC
) AS "few"), "opened" AS MATERIALIZED (${few}(
  /* The files in which a quote is open at the end of a line. Others skip the search for its end. */
  SELECT "id", "delimiter", MIN("at") AS "since"
  FROM (SELECT * FROM "lines" WHERE CONTAINS("text", ${quote_mark})) AS "quoted" JOIN "headers" USING ("id")
  WHERE CASE WHEN "at" - "first" >= ${skip_top} THEN ${opens} END GROUP BY "id", "delimiter"
) AS "few"), "turns" AS (
  SELECT "id", "at", "opens", COUNT(*) FILTER (WHERE "opens" <> "closes") OVER (PARTITION BY "id" ORDER BY "at") AS "run"
  FROM (
    SELECT "id", "at", REGEXP_FULL_MATCH(${marked}, REPLACE('${inside}Q *(?:${m}${cell})*', ${q})) AS "closes", ${opens} AS "opens"
    FROM "lines" JOIN "opened" USING ("id") WHERE "at" >= "since" AND CONTAINS("text", ${quote_mark})
  ) AS "quoted"
  WHERE "opens" OR "closes"
), "edges" AS (
  SELECT "id", "at", "inside" FROM (
    SELECT "id", "at", COUNT(*) FILTER (WHERE "opens") OVER (PARTITION BY "id", "run" ORDER BY "at") % 2 = 1 AS "inside" FROM "turns"
  ) AS "states"
  QUALIFY "inside" <> LAG("inside", 1, FALSE) OVER (PARTITION BY "id" ORDER BY "at")
), "spans" AS MATERIALIZED (
  /* The lines of each row that has a line end in quotes. */
  SELECT "id", "start", UNNEST(RANGE("start", "last" + 1)) AS "at" FROM (
    SELECT "id", "at" AS "start", "inside", LEAD("at") OVER (PARTITION BY "id" ORDER BY "at") AS "last" FROM "edges"
  ) AS "ranges"
  WHERE "inside"
), "joined" AS MATERIALIZED (
  /* The first of them has the whole row, and the others are empty. */
  SELECT "id", "spans"."at", CASE WHEN "spans"."at" = "start" THEN "row" ELSE '' END AS "row", "each"
  FROM "spans" JOIN (
    SELECT "id", "start", STRING_AGG("text", CHR(10) ORDER BY "at") AS "row",
      MIN(LEN(STRING_SPLIT("text", "delimiter"))) FILTER (WHERE TRIM(REPLACE("text", "delimiter", '')) <> '') AS "each"
    FROM "lines" JOIN "spans" USING ("id", "at") JOIN "opened" USING ("id") GROUP BY "id", "start"
  ) AS "long" USING ("id", "start")
), "texts" AS NOT MATERIALIZED (
  SELECT "id", "at", "each", CASE WHEN "row" IS NULL THEN "text" ELSE "row" END AS "text" FROM "lines" LEFT JOIN "joined" USING ("id", "at")
), "footers" AS (
  SELECT "id", LIST_MIN(MAX("at", GREATEST(${skip_bottom}, 1))) AS "footer" FROM "texts" JOIN "headers" USING ("id")
  WHERE ${skip_bottom} > 0 AND ${holds_something} GROUP BY "id"
), "shapes" AS (
  SELECT "id", "file", "first", "delimiter", "named", "footer",
    ARG_MAX("cells", "at") FILTER (WHERE "at" <= "header") AS "head", MAX("at") FILTER (WHERE "at" <= "header") AS "top",
    ARG_MIN(LEN("cells"), "at") FILTER (WHERE "at" > "header" AND "at" < "footer") AS "lead",
    MIN("at") FILTER (WHERE "at" > "header") AS "next"
  FROM "headers" LEFT JOIN (
    SELECT "id", "at", ${cells} AS "cells"
    FROM (SELECT "id", "at", COALESCE("row", "text") AS "text" FROM "tops" LEFT JOIN "joined" USING ("id", "at")) AS "texts" JOIN "headers" USING ("id")
    WHERE ${holds_something}
  ) AS "records" USING ("id")
  JOIN (SELECT "id", COALESCE("footer", 9223372036854775807) AS "footer" FROM "headers" LEFT JOIN "footers" USING ("id")) AS "ends" USING ("id")
  GROUP BY "id", "file", "first", "delimiter", "named", "footer"
), "layouts" AS MATERIALIZED (${few}(
  SELECT "id", "file", "first", "delimiter", "named", "footer", "top", "next", "width", "filled", COALESCE("lead", "width") AS "lead",
    LIST_EXTRACT("cells", "filled") AS "last", ${bare} AS "head", ${each:layout}
  FROM (
    /* A column without a name, or with that of an earlier one, is named as DuckDB would. */
    SELECT *, LEN("cells") AS "width", ${filled} AS "filled",
      LIST_TRANSFORM("cells", ("cell", "i") -> CASE WHEN TRIM("cell") = ''
        THEN 'column' || LPAD(CAST("i" - 1 AS TEXT), CAST(LENGTH(CAST(LEN("cells") - 1 AS TEXT)) AS INT), '0') ELSE LOWER(TRIM("cell")) END) AS "written",
      LIST_TRANSFORM("written", ("name", "i") -> "name" || COALESCE(
        '_' || NULLIF(LEN(LIST_FILTER(LIST_SLICE("written", 1, "i"), "other" -> "other" = "name")) - 1, 0), '')) AS "known"
    FROM (SELECT *, "head" AS "cells" FROM "shapes") AS "heads"
  ) AS "names"
) AS "few"), "records" AS (
  SELECT *, ${cells} AS "cells" FROM "texts" JOIN "layouts" USING ("id")
  WHERE CASE WHEN "at" - "first" >= ${skip_top} AND "at" < "footer" THEN ${holds_something} END
), "judged" AS (
  SELECT *, CASE
    WHEN "named" = 0 THEN ERROR(${here} || 'no line near the top names any of the columns ' || CONCAT_WS(', ', ${each:name})
      || '. Give the file a header, or @FileSource its delimiter or skipTop.')
    WHEN "cells" IS NULL AND "at" >= COALESCE("top", 0)
      THEN ERROR(${here} || 'a quote opens a cell and is not closed at its end. If quotes are plain text here, give @FileSource quote = "none".')
    WHEN "at" <= "top" THEN CASE WHEN "at" < "top" AND ${filled} >= GREATEST("filled", 2)
      THEN ERROR(${here} || 'it is as wide as the header, and above it. Move the header up, or give @FileSource skipTop.') ELSE FALSE END
    WHEN CASE WHEN LIST_EXTRACT("cells", "filled") = "last" THEN ${bare} = "head" END THEN ERROR(${here} || 'it repeats the header. Remove it.')
    WHEN ${quote} = '' AND "width" > 1 AND "each" >= "width"
      THEN ERROR(${here} || 'a quote joins it with the next lines, each of which looks like a row. Give @FileSource quote = "none" if they are rows, or the quote character if they are one.')
    WHEN LEN("cells") = "width" OR (${short_rows} AND LEN("cells") < "width") THEN CASE WHEN "lead" = "width" OR (${short_rows} AND "lead" < "width")
      THEN TRUE ELSE ERROR("file" || ', line ' || ("next" - "first" + 1) || ': it has ' || "lead" || CASE WHEN "lead" < "width" THEN ${too_few} ELSE ${too_many} END) END
    /* Empty cells past the last name are harmless only if every row has as many as the first. */
    WHEN LEN("cells") = "lead" AND LEN("cells") >= "filled" AND ${filled} <= "width" THEN TRUE
    ELSE ERROR(${here} || 'it has ' || LEN("cells") || CASE WHEN LEN("cells") < "width" THEN ${too_few} ELSE ${too_many} END)
    END AS "sound"
  FROM "records"
)
SELECT GREATEST("id", -1 - "id") AS "nth", "file", "at" - "first" + 1 AS "line", "cells", ${each:position} FROM "judged" WHERE "sound"
-- encoding: This and the next five are the defaults of options.
'utf-8'
-- delimiter
''
-- quote
''
-- skip_top
0
-- skip_bottom
0
-- short_rows
FALSE
-- few: Gives the same rows, of which DuckDB then expects one. Otherwise a join may store the lines instead.
SELECT UNNEST(LIST("few"), max_depth := 2) FROM
-- mark: Unicode keeps this character out of all text. With it for any delimiter, the patterns are constants.
CHR(64976)
-- m
\x{fdd0}
-- marked
REPLACE("text", "delimiter", ${mark})
-- quote_mark
CASE ${quote} WHEN '' THEN '"' WHEN 'none' THEN CHR(64977) ELSE ${quote} END
-- q: Puts the quote for Q in a pattern.
'Q', '\x{' || TO_HEX(UNICODE(${quote_mark})) || '}'
-- by_line: An empty delimiter would be NUL, after which the rest of a line would be dropped.
encoding = ${encoding}, columns = {'text': 'TEXT'}, auto_detect = FALSE, header = FALSE,
    quote = '', escape = '', delim = ${mark}, strict_mode = FALSE, hive_partitioning = FALSE
-- delimiters: A file of one column has none.
CASE ${delimiter} WHEN '' THEN [',', ';', '|', CHR(9), ${mark}] ELSE [${delimiter}] END
-- padding
${quote_mark} || CASE WHEN CONTAINS(${delimiter}, ' ') THEN '' ELSE ' ' || CHR(160) END
-- inside
(?:[^Q]|QQ)*
-- cell: A quote counts only at the start of a cell, so that 5" stays as it is.
(?: *Q${inside}Q *|[^Q${m}][^${m}]*|)
-- whole
REGEXP_FULL_MATCH(${marked}, REPLACE('${cell}(?:${m}${cell})*', ${q}))
-- opens
CASE WHEN REGEXP_FULL_MATCH(${marked}, REPLACE('(?:${cell}${m})* *Q${inside}', ${q})) THEN NOT ${whole} ELSE FALSE END
-- holds_something: Most lines tell by their first character.
CASE WHEN "text" >= '0' AND "text" < '{' AND NOT STARTS_WITH("text", "delimiter") AND NOT STARTS_WITH("text", ${quote_mark}) THEN TRUE
    WHEN STARTS_WITH("text", ${quote_mark}) AND NOT STARTS_WITH("text", REPEAT(${quote_mark}, 2)) THEN TRUE
    ELSE NOT REGEXP_FULL_MATCH(${marked}, REPLACE('[\s\xA0]*(?:QQ)?(?:${m}[\s\xA0]*(?:QQ)?)*', ${q})) END
-- needless: A cell that would be the same without its quotes.
(?:Q[^Q${m}]*Q|[^Q${m}]*)
-- tidy: A cell that has quotes at most at its two ends.
(?:Q[^Q]*Q|[^Q${m}]*)
-- cells: From the cheapest way to the most general. NULL if a quote is not closed.
CASE
    WHEN NOT CONTAINS("text", ${quote_mark}) THEN STRING_SPLIT("text", "delimiter")
    WHEN REGEXP_FULL_MATCH(${marked}, REPLACE('${needless}(?:${m}${needless})*', ${q})) THEN STRING_SPLIT(REPLACE(${marked}, ${quote_mark}, ''), ${mark})
    WHEN LENGTH("delimiter") = 1 AND REGEXP_FULL_MATCH(${marked}, REPLACE('${tidy}(?:${m}${tidy})*', ${q})) THEN FLATTEN(LIST_TRANSFORM(
      STRING_SPLIT("delimiter" || "text" || "delimiter", ${quote_mark}),
      ("part", "i") -> CASE WHEN "i" % 2 = 0 THEN ["part"] ELSE LIST_SLICE(STRING_SPLIT("part", "delimiter"), 2, -2) END))
    WHEN ${whole} THEN LIST_TRANSFORM(
      REGEXP_EXTRACT_ALL(${marked} || ${mark}, REPLACE('(${cell})${m}', ${q}), 1),
      "cell" -> CASE WHEN CASE WHEN CONTAINS("cell", ${quote_mark}) THEN REGEXP_FULL_MATCH("cell", REPLACE(' *Q${inside}Q *', ${q})) END
        THEN REPLACE(REPLACE(SUBSTRING(TRIM("cell", ' '), 2, LENGTH(TRIM("cell", ' ')) - 2), REPEAT(${quote_mark}, 2), ${quote_mark}), ${mark}, "delimiter")
        ELSE "cell" END)
    END
-- filled: How many cells there are up to the last that holds something.
COALESCE(LIST_MAX(LIST_TRANSFORM("cells", ("cell", "i") -> CASE WHEN TRIM("cell") <> '' THEN "i" END)), 0)
-- bare: Where files were put together, a header comes again with its byte order mark.
TRANSLATE(ARRAY_TO_STRING("cells", ${mark}), CHR(65279) || ${quote_mark}, '')
-- here
"file" || ', line ' || ("at" - "first" + 1) || ': '
-- too_few
' of the ' || "width" || ' cells of the header. Give @FileSource shortRows if rows leave out empty cells, or skipBottom for a footer.'
-- too_many
' cells, and the header ' || "width" || '. Quote the cell that holds a delimiter.'
-- position
"position${n}"
-- has
${position} IS NOT NULL
-- layout
LIST_POSITION("known", LOWER(TRIM(${name}))) AS ${position}
-- value
CASE WHEN ${has} THEN NULLIF(LIST_EXTRACT("rows"."cells", "rows".${position}), '') WHEN CONTAINS("file", '=') THEN ${of_folder} END AS ${alias}
