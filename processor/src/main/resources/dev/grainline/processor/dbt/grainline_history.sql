{# The stored versions in the record's types, with NULL in the columns that it has gained since. #}
{% macro gl_stored(columns) %}
  {% set present = adapter.get_columns_in_relation(this) | map(attribute='name') | map('lower') | list %}
  {% set items = [] %}
  {% for name, type in columns.items() %}
    {% do items.append('CAST(' ~ (gl_name(name) if name | lower in present else 'NULL') ~ ' AS ' ~ type ~ ') AS ' ~ gl_name(name)) %}
  {% endfor %}
  {% do return('(SELECT ' ~ items | join(', ') ~ ' FROM ' ~ this ~ ')') %}
{% endmacro %}
