{# What only a run knows: its time, and the values of its variables. #}

{# A date or a timestamp as a time in UTC, without a zone. #}
{% macro gl_utc_time(value) %}
  {% set time = modules.datetime.datetime.fromisoformat((value | string).replace('Z', '+00:00')) %}
  {% do return(time.astimezone(modules.pytz.utc).replace(tzinfo=none) if time.tzinfo else time) %}
{% endmacro %}

{% macro gl_now() %}
  {% do return(gl_utc_time(var('grainline_now', run_started_at))) %}
{% endmacro %}

{# The SQL for a time such as execution_ts or end_date. The end is the last moment of its range. #}
{% macro gl_time(name, range=none) %}
  {% set edge, form = name.split('_') %}
  {% set text_type, date_type, local_type, zoned_type = [TYPE_NAMES] %}
  {% set microsecond = modules.datetime.timedelta(microseconds=1) %}
  {% set time = gl_now() if edge == 'execution' else range.start if edge == 'start' else range.end - microsecond %}
  {% set micros = (time - modules.datetime.datetime(1970, 1, 1)) // microsecond %}
  {% set day = "'" ~ time.date().isoformat() ~ "'" %}
  {% set stamp = "'" ~ time.isoformat(' ') ~ "'" %}
  {% set zoned = "'" ~ time.isoformat(' ') ~ "+00:00'" %}
  {% set sql = {
    'date': 'CAST(' ~ day ~ ' AS ' ~ date_type ~ ')',
    'dtntz': 'CAST(' ~ stamp ~ ' AS ' ~ local_type ~ ')',
    'dt': 'CAST(' ~ zoned ~ ' AS ' ~ zoned_type ~ ')',
    'ds': day, 'ts': stamp, 'tstz': zoned,
    'epoch': '(' ~ micros / 1000000 ~ ')', 'millis': '(' ~ micros // 1000 ~ ')', 'hour': '(' ~ time.hour ~ ')',
  }[form] %}
  {# By the comment, a load in batches finds the bounds that it must replace. #}
  {% do return(sql if edge == 'execution' else '/*' ~ name ~ '*/' ~ sql) %}
{% endmacro %}

{# Trino's adapter cuts SQL at semicolons, and takes a backslash before a quote for an escape. #}
{% macro gl_text(text) %}
  {% set sql = "'" ~ text.replace("'", "''") ~ "'" %}
  {% do return(' U&' ~ sql.replace('\\', '\\005C') if target.type == 'trino' and "\\'" in sql else sql) %}
{% endmacro %}

{# A variable's value as SQL. The fallback is SQL already. #}
{% macro gl_var(name, fallback) %}
  {% set value = var(name, var(name | upper, none)) %}
  {% set sql = fallback if value is none else value ~ '' if value is number else gl_text(value | string) %}
  {% do return('(' ~ sql ~ ')' if sql.startswith('-') else sql) %}
{% endmacro %}

{% macro gl_name(name) %}
  {% do return('"' ~ name.replace('"', '""') ~ '"') %}
{% endmacro %}

{# A query with no rows, whose columns have these types. #}
{% macro gl_no_rows(columns) -%}
  SELECT {% for name, type in columns.items() %}CAST(NULL AS {{ type }}) AS {{ gl_name(name) }}{{ ', ' if not loop.last }}{% endfor %} WHERE FALSE
{%- endmacro %}

{# With --empty, the inputs have no rows, and a table that keeps its own would take that for true. #}
{% macro gl_keeps_rows() %}
  {% if execute and flags.EMPTY and load_relation(this) is not none %}
    {% do exceptions.raise_compiler_error(this ~ ' would lose rows under --empty. Leave it out of the selection.') %}
  {% endif %}
  {% do return('') %}
{% endmacro %}
