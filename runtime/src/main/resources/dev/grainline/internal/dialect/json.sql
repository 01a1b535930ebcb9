-- query: DuckDB's own reading rounds long numbers and minds the case of keys. An object that may have either is taken apart a second, slower way.
SELECT ${each:value},
  "file" AS "_gl_file", CAST(NULL AS BIGINT) AS "_gl_line", [${each:present}] AS "_gl_has", CASE
    WHEN STARTS_WITH("rows"."json", '[') THEN 'has a byte order mark before its array, or holds an array where an object belongs: ' || LEFT("rows"."json", 80)
    WHEN NOT STARTS_WITH("rows"."json", '{') THEN 'holds a value that is no object: ' || LEFT("rows"."json", 80)
    WHEN LEN(JSON_KEYS("rows"."json")) > LIST_UNIQUE(JSON_KEYS("rows"."json")) THEN 'holds an object with a key twice: ' || LEFT("rows"."json", 80)
    END AS "_gl_fault"
FROM (
  SELECT *, CASE WHEN "careful" THEN JSON_KEYS("rows"."json") END AS "keys", CASE WHEN "careful" THEN ${whole_values} END AS "values"
  FROM (
    SELECT *, CASE WHEN ${any:may_be_number} THEN ${has_long_number} ELSE FALSE END OR ${any:may_be_elsewhere} AS "careful"
    FROM (
      SELECT "file", "json", ${each:text}
      FROM (
        SELECT "file", "json", JSON_EXTRACT_STRING("rows"."json", [${each:pointer}]) AS "texts"
        FROM READ_JSON_OBJECTS(${path}, filename = 'file', hive_partitioning = FALSE) AS "rows"
      ) AS "rows"
    ) AS "rows"
  ) AS "rows"
) AS "rows"
-- pointer
'/' || REPLACE(REPLACE(${name}, '~', '~0'), '/', '~1')
-- text
LIST_EXTRACT("texts", ${n}) AS "text${n}"
-- may_be_number: Searching the whole object costs a third of reading it, and most texts start like no number.
"text${n}" < ':' OR STARTS_WITH("text${n}", '[') OR "text${n}" >= '{'
-- may_be_number_text
FALSE
-- may_be_elsewhere: In a folder's name, or under a key that has escapes or other letters.
CASE WHEN "text${n}" IS NULL THEN ${rank} > 0 OR CONTAINS("file", '=') OR CONTAINS("rows"."json", '\')
  OR CONTAINS(LOWER(REPLACE("rows"."json", '"' || ${name} || '"', '')), LOWER('"' || ${name} || '"')) ELSE FALSE END
-- rank: DuckDB calls the second of two keys that differ only in case key_1.
COALESCE(TRY_CAST(REGEXP_EXTRACT(${name}, '._([1-9][0-9]?)$', 1) AS INT), 0)
-- position: The key as it is written, else in any letter case.
COALESCE(
  LIST_POSITION("keys", ${name}),
  LIST_POSITION(LIST_TRANSFORM("keys", "key" -> LOWER("key")), LOWER(${name})),
  LIST_EXTRACT(LIST_FILTER(RANGE(1, LEN("keys") + 1), "at" -> LOWER(LIST_EXTRACT("keys", "at") || '_' || ${rank}) = LOWER(${name})), NULLIF(${rank}, 0) + 1))
-- has
CASE WHEN "text${n}" IS NOT NULL THEN TRUE WHEN "careful" THEN ${position} IS NOT NULL ELSE JSON_EXISTS("rows"."json", ${pointer}) END
-- member
LIST_EXTRACT("values", ${position})
-- value
CASE WHEN NOT "careful" THEN "text${n}" WHEN ${position} IS NULL THEN ${of_folder} ELSE JSON_EXTRACT_STRING(${member}, '$') END AS ${alias}
-- value_exact
CASE WHEN NOT "careful" THEN "text${n}" WHEN ${position} IS NULL THEN ${of_folder}
  WHEN REGEXP_MATCHES(${member}, '^["n]') THEN JSON_EXTRACT_STRING(${member}, '$') ELSE CAST(${member} AS TEXT) END AS ${alias}
-- value_json
NULLIF(CASE WHEN NOT "careful" THEN JSON_EXTRACT("rows"."json", ${pointer}) WHEN ${position} IS NULL THEN TO_JSON(${of_folder})
  ELSE ${member} END, CAST('null' AS JSON)) AS ${alias}
