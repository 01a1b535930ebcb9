{# A starter from Grainline. This file is yours: it is never written again. #}
{# Puts each table into the schema that its record names, where dbt would add a prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
  {{ custom_schema_name or target.schema }}
{%- endmacro %}
