{#
  Finds the files that are damaged or lack a column. A grave fault fails with its words. A file that
  only lacks a nullable column, which some other has, is found if `grave` is false.
#}
{% macro gl_file_faults(rows, required, nullable, grave) %}
  {% set lists = [] %}
  {% for names in [required, nullable] %}
    {% set texts = [] %}
    {% for name in names %}{% do texts.append(gl_text(name)) %}{% endfor %}
    {% do lists.append('CAST([' ~ texts | join(', ') ~ '] AS TEXT[])') %}
  {% endfor %}
WITH "shapes" AS (
  SELECT "_gl_file", "_gl_has", MIN("_gl_fault") AS "fault" FROM {{ rows }} AS "rows" GROUP BY 1, 2
), "files" AS (
  SELECT "_gl_file" AS "file", LIST_DISTINCT(FLATTEN(LIST("_gl_has"))) AS "has", MIN("fault") AS "fault" FROM "shapes" GROUP BY 1
), "gaps" AS (
  SELECT
    "file",
    "fault",
    LEN("has") = 0 AS "is_foreign",
    LIST_FILTER({{ lists[0] }}, LAMBDA "name": NOT LIST_CONTAINS("has", "name"))
      || LIST_FILTER({{ lists[1] }}, LAMBDA "name": NOT LIST_CONTAINS("anywhere", "name")) AS "needed",
    LIST_FILTER({{ lists[1] }}, LAMBDA "name": NOT LIST_CONTAINS("has", "name")) AS "missing"
  FROM "files", (SELECT FLATTEN(LIST("has")) AS "anywhere" FROM "files")
)
{% if grave %}
SELECT "file" FROM "gaps"
WHERE CASE WHEN "fault" IS NOT NULL OR "is_foreign" OR LEN("needed") > 0 THEN ERROR("file" || ' ' || CASE
  WHEN "fault" IS NOT NULL THEN "fault"
  WHEN "is_foreign" THEN {{ gl_text('has none of the columns ' ~ (required + nullable) | join(', ') ~ '.') }}
  ELSE 'has no column named "' || "needed"[1] || '". Add it, or give its name there with @Column.'
END) ELSE FALSE END
{% else %}
SELECT "file", "missing" FROM "gaps" WHERE LEN("missing") > 0
{% endif %}
{% endmacro %}
