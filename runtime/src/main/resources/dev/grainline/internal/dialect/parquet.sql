-- query: Each file casts its own types, where a union by name would first find one for all files.
SELECT ${each:value},
  "file" AS "_gl_file", CAST(NULL AS BIGINT) AS "_gl_line", [${each:present}] AS "_gl_has", CAST(NULL AS TEXT) AS "_gl_fault"
FROM (
  SELECT * FROM READ_PARQUET(${path}, filename = 'file', hive_partitioning = FALSE, schema = MAP {${each:schema}})
) AS "rows"
-- absent: What a file gives for a column that it lacks. It is JSON too.
'"_gl_absent"'
-- schema
${name}: {'name': 'column${n}', 'type': 'TEXT', 'default_value': ${absent}}
-- schema_json
${name}: {'name': 'column${n}', 'type': 'JSON', 'default_value': ${absent}}
-- has
CAST("rows"."column${n}" AS TEXT) IS DISTINCT FROM ${absent}
-- value
CASE WHEN ${has} THEN "rows"."column${n}" ELSE ${of_folder} END AS ${alias}
-- value_json
CASE WHEN ${has} THEN "rows"."column${n}" ELSE TO_JSON(${of_folder}) END AS ${alias}
