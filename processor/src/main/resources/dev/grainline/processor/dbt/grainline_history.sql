{# The table as it is stored, with NULL in the columns that its record has gained since. #}
{% macro gl_stored(columns) %}
  {% set present = adapter.get_columns_in_relation(this) | map(attribute='name') | list %}
  {% set items = [] %}
  {% for name, type in columns.items() %}
    {% do items.append(gl_name(name) if name in present else 'CAST(NULL AS ' ~ type ~ ') AS ' ~ gl_name(name)) %}
  {% endfor %}
  {% set is_whole = columns | reject('in', present) | list == [] %}
  {% do return(this if is_whole else '(SELECT ' ~ items | join(', ') ~ ' FROM ' ~ this ~ ')') %}
{% endmacro %}
