/* Reads each file by itself, line by line: DuckDB's sniffer can take any line for the header. */
WITH "paired" AS MATERIALIZED (
  /* This reading loses what follows a lone CR. The next takes CR LF for two line ends. */
  SELECT "file", ROW_NUMBER() OVER () AS "at", "text"
  FROM READ_CSV(${path}, new_line = '\r\n', ignore_errors = TRUE, ${lineOptions})
), "single" AS NOT MATERIALIZED (
  SELECT "file", "text"
  FROM READ_CSV(${path}, new_line = '\n', ${lineOptions})
), "unpaired" AS MATERIALIZED (
  SELECT "file", SUM(STRLEN("text")) AS "bytes" FROM "single" GROUP BY "file"
  EXCEPT
  SELECT "file", SUM(STRLEN("text")) AS "bytes" FROM "paired" GROUP BY "file"
), "numbered" AS MATERIALIZED (
  SELECT "file", "at", "text" FROM "paired" WHERE "file" NOT IN (SELECT "file" FROM "unpaired")
  UNION ALL
  SELECT "file", ROW_NUMBER() OVER () AS "at", "text" FROM "single" WHERE "file" IN (SELECT "file" FROM "unpaired")
), "lines" AS NOT MATERIALIZED (
  SELECT "file", "at" - "first" + 1 AS "line", COALESCE("text", '') AS "text"
  FROM "numbered" JOIN (SELECT "file", MIN("at") AS "first" FROM "numbered" GROUP BY "file") AS "starts" USING ("file")
  WHERE "at" - "first" >= ${skipTop}
), "headers" AS MATERIALIZED (
  /* The line and the delimiter that give the most of the declared names. */
  SELECT DISTINCT ON ("file") "file", "line" AS "header", "delimiter", LEN(LIST_FILTER(${bareNames}, "name" -> CONTAINS(
    "delimiter" || LOWER(TRANSLATE("text", ${padding}, '')) || "delimiter", "delimiter" || "name" || "delimiter"))) AS "named"
  FROM "lines" CROSS JOIN (SELECT UNNEST(${delimiters}) AS "delimiter") AS "delimiters"
  WHERE "line" <= ${skipTop} + 100
  ORDER BY "file", "named" DESC, LEN(STRING_SPLIT("text", "delimiter")) DESC, "line", "delimiter" DESC
), "marked" AS NOT MATERIALIZED (
  /* With one mark for any delimiter, the patterns are constants. */
  SELECT "file", "line", "header", "delimiter", "named", REPLACE("text", "delimiter", ${mark}) AS "text"
  FROM "lines" JOIN "headers" USING ("file")
), "turns" AS (
  SELECT "file", "line", "opens", COUNT(*) FILTER (WHERE "opens" <> "closes") OVER (PARTITION BY "file" ORDER BY "line") AS "run"
  FROM (
    SELECT "file", "line", REGEXP_FULL_MATCH("text", ${closing}) AS "closes",
      REGEXP_FULL_MATCH("text", ${opening}) AND NOT REGEXP_FULL_MATCH("text", ${whole}) AS "opens"
    FROM "marked" WHERE CONTAINS("text", ${quote})
  ) AS "quoted"
  WHERE "opens" OR "closes"
), "edges" AS (
  SELECT "file", "line", "inside" FROM (
    SELECT "file", "line", COUNT(*) FILTER (WHERE "opens") OVER (PARTITION BY "file", "run" ORDER BY "line") % 2 = 1 AS "inside" FROM "turns"
  ) AS "states"
  QUALIFY "inside" <> LAG("inside", 1, FALSE) OVER (PARTITION BY "file" ORDER BY "line")
), "spans" AS MATERIALIZED (
  /* The lines of each row that has a line end in quotes. */
  SELECT "file", "line" AS "first", UNNEST(RANGE("line", "last" + 1)) AS "member" FROM (
    SELECT "file", "line", "inside", LEAD("line") OVER (PARTITION BY "file" ORDER BY "line") AS "last" FROM "edges"
  ) AS "ranges"
  WHERE "inside"
), "joined" AS (
  SELECT "marked"."file", "line", "header", "delimiter", "named", "text", CAST(NULL AS BIGINT) AS "each"
  FROM "marked" ANTI JOIN "spans" ON "spans"."file" = "marked"."file" AND "member" = "line"
  UNION ALL
  SELECT "marked"."file", "first", "header", "delimiter", "named", STRING_AGG("text", CHR(10) ORDER BY "line"),
    MIN(LEN(STRING_SPLIT("text", ${mark}))) FILTER (WHERE TRIM("text") <> '')
  FROM "marked" JOIN "spans" ON "spans"."file" = "marked"."file" AND "member" = "line"
  GROUP BY "marked"."file", "first", "header", "delimiter", "named"
), "records" AS MATERIALIZED (
  SELECT "file", "line", "header", "named", "each", CASE
    WHEN NOT CONTAINS("text", ${quote}) THEN STRING_SPLIT("text", ${mark})
    WHEN REGEXP_FULL_MATCH("text", ${whole}) THEN LIST_TRANSFORM(
      REGEXP_EXTRACT_ALL("text" || ${mark}, ${nextCell}, 1),
      "cell" -> CASE WHEN REGEXP_FULL_MATCH("cell", ${quotedCell})
        THEN REPLACE(REPLACE(SUBSTRING(TRIM("cell", ' '), 2, LENGTH(TRIM("cell", ' ')) - 2), ${quote} || ${quote}, ${quote}), ${mark}, "delimiter")
        ELSE "cell" END)
    END AS "cells"
  FROM "joined"
  WHERE NOT REGEXP_FULL_MATCH("text", ${blank})${skipBottom}
), "shapes" AS (
  SELECT "file", ARG_MAX("cells", "line") FILTER (WHERE "line" <= "header") AS "head",
    MAX("line") FILTER (WHERE "line" <= "header") AS "top",
    MIN(LEN("cells")) FILTER (WHERE "line" > "header") = MAX(LEN("cells")) FILTER (WHERE "line" > "header") AS "even"
  FROM "records" GROUP BY "file"
), "layouts" AS (
  /* A column without a name, or with that of an earlier one, is named as DuckDB would. */
  SELECT "file", "head", "top", "even", LEN("head") AS "width", ${filled:head} AS "filled",
    LIST_TRANSFORM("head", ("cell", "i") -> CASE WHEN TRIM("cell") = ''
      THEN 'column' || LPAD(CAST("i" - 1 AS TEXT), CAST(LENGTH(CAST(LEN("head") - 1 AS TEXT)) AS INT), '0') ELSE LOWER(TRIM("cell")) END) AS "written",
    LIST_TRANSFORM("written", ("name", "i") -> "name" || COALESCE(
      '_' || NULLIF(LEN(LIST_FILTER(LIST_SLICE("written", 1, "i"), "other" -> "other" = "name")) - 1, 0), '')) AS "known",
    LIST_TRANSFORM(${names}, "name" -> LIST_POSITION("known", "name")) AS "positions"
  FROM "shapes"
), "judged" AS (
  SELECT "file", "line", "top", "cells", "positions", CASE
    WHEN "named" = 0 THEN 'no line near the top names any of the columns ' || ARRAY_TO_STRING(${names}, ', ')
      || '. Give the file a header, or @FileSource its delimiter or skipTop.'
    WHEN "cells" IS NULL AND "line" >= "top" THEN 'a quote opens a cell and is not closed at its end. If quotes are plain text here, give @FileSource quote = "none".'
    WHEN "line" < "top" THEN CASE WHEN ${filled:cells} >= GREATEST("filled", 2)
      THEN 'it is as wide as the header, and above it. Move the header up, or give @FileSource skipTop.' END
    WHEN "line" = "top" THEN NULL
    WHEN "cells" = "head" THEN 'it repeats the header. Remove it.'
    WHEN ${doubtsQuotes} AND "width" > 1 AND "each" >= "width"
      THEN 'a quote joins it with the next lines, each of which looks like a row. Give @FileSource quote = "none" if they are rows, or the quote character if they are one.'
    WHEN LEN("cells") = "width" OR (${shortRows} AND LEN("cells") < "width") THEN NULL
    WHEN LEN("cells") < "width" THEN CASE WHEN NOT "even" OR LEN("cells") < "filled"
      THEN 'it has ' || LEN("cells") || ' of the ' || "width" || ' cells of the header. Give @FileSource shortRows if rows leave out empty cells, or skipBottom for a footer.' END
    WHEN NOT "even" OR ${filled:cells} > "width"
      THEN 'it has ' || LEN("cells") || ' cells, and the header ' || "width" || '. Quote the cell that holds a delimiter.'
    END AS "fault"
  FROM "records" JOIN "layouts" USING ("file")
)
SELECT "file", "file" || ', line ' || "line" AS "place", "cells", "positions"
FROM "judged"
WHERE CASE WHEN "fault" IS NULL THEN "line" > "top" ELSE ERROR("file" || ', line ' || "line" || ': ' || "fault") END
ORDER BY "file", "line"
