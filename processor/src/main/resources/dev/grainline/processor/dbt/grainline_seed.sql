{# The rows of a CSV file of the project, as text. dbt's own seeds take the text null for NULL. #}
{% macro gl_seed(path, columns) %}
  {% set text_type = [TYPE_NAMES][0] %}
  {% set types = {} %}
  {% for column in columns %}{% do types.update({column: text_type}) %}{% endfor %}
  {% set rows = gl_seed_rows(path, columns) if execute else [] %}
  {% if not rows %}
    {% do return(gl_no_rows(types)) %}
  {% endif %}
  {% set names = [] %}
  {% set items = [] %}
  {% for column in columns %}
    {% do names.append(gl_name(column)) %}
    {% do items.append('CAST(' ~ gl_name(column) ~ ' AS ' ~ text_type ~ ') AS ' ~ gl_name(column)) %}
  {% endfor %}
  {% do return('SELECT ' ~ items | join(', ') ~ ' FROM (VALUES\n' ~ rows | join(',\n') ~ '\n) AS "_gl_seed"(' ~ names | join(', ') ~ ')') %}
{% endmacro %}

{# The records of the file, each without the cells that it lacks, and none that is empty. #}
{% macro gl_seed_records(path, width) %}
  {# A result is an agate table, whose class reads CSV, and whose text takes nothing for NULL. #}
  {% set result = run_query("SELECT 'text' AS \"text\"") %}
  {% set file = (invocation_args_dict.project_dir or '.') ~ '/' ~ path %}
  {% set read = result.from_csv(file, column_names=range(width) | map('string') | list, column_types=[result.column_types[0]] * width, header=false, encoding='utf-8-sig', strict=true) %}
  {% set records = [] %}
  {% for row in read.rows %}
    {% set cells = row.values() | reject('none') | list %}
    {% if cells | select | list and (cells | length > 1 or cells[0].strip(' \t')) %}
      {% do records.append(cells) %}
    {% endif %}
  {% endfor %}
  {% do return(records) %}
{% endmacro %}

{% macro gl_seed_rows(path, columns) %}
  {% set records = gl_seed_records(path, columns | length + 200) %}
  {% set header = (records[0] if records else []) | map('lower') | list %}
  {% for column in columns if column not in header %}
    {% do exceptions.raise_compiler_error(path ~ ': the header has no column "' ~ column ~ '". Run `grainline check`.') %}
  {% endfor %}
  {% set widths = records[1:] | map('length') | unique | list %}
  {% if widths and widths | min < header | length %}
    {% do exceptions.warn(path ~ ': some of its rows have fewer cells than the header, so their last columns are NULL. Give every row all its commas.') %}
  {% endif %}
  {% set rows = [] %}
  {% for cells in records[1:] %}
    {% set place = path ~ ': row ' ~ loop.index %}
    {# Only a comma at the end of every row is sure to be no comma inside a value. #}
    {% if cells | length > header | length and (cells[header | length:] | select | list or widths | length > 1) %}
      {% do exceptions.raise_compiler_error(place ~ ' has ' ~ cells | length ~ ' cells, and the header ' ~ header | length ~ '. Put quotes around a value that holds a comma.') %}
    {% endif %}
    {% set values = [] %}
    {% for column in columns %}
      {% set found = [] %}
      {% for name in header %}{% if name == column %}{% do found.append(cells[loop.index0] or '') %}{% endif %}{% endfor %}
      {% if found | unique(case_sensitive=true) | list | length > 1 or '\x00' in found[0] %}
        {% do exceptions.raise_compiler_error(place ~ ' holds a NUL character, or differs in the columns named "' ~ column ~ '".') %}
      {% endif %}
      {% do values.append(gl_text(found[0]) if found[0] else 'NULL') %}
    {% endfor %}
    {% do rows.append('(' ~ values | join(', ') ~ ')') %}
  {% endfor %}
  {% do return(rows) %}
{% endmacro %}
