{#
  Reads a source's columns in their declared types. Where those are the real ones, it gives the
  table itself. Otherwise it gives a SELECT that converts them, in UTC, and fails over a value that
  would change. After a declared type, "local" marks a time that has no zone, and "either" one that
  the query reads with or without. It follows grainline_source.py, which does this for SQLMesh.
#}
{% macro gl_source(table, declared, alias=none) %}
  {% set wanted = {} %}
  {% for name, type in declared.items() %}{% do wanted.update({gl_key(name): [name, type]}) %}{% endfor %}
  {% set items = [] %}
  {% set differs = [] %}
  {% for name, type in (gl_real_types(table) if execute and declared else []) %}
    {% set value = gl_name(name) %}
    {% set own, written = wanted.get(gl_key(name), [name, none]) %}
    {% set place = table.schema ~ '.' ~ table.identifier ~ '.' ~ name %}
    {% set sql = value if written is none else gl_as_declared(place, value, gl_type(type), gl_type(written)) %}
    {% do items.append(sql ~ ' AS ' ~ gl_name(own)) %}
    {% do differs.append(sql != value) %}
  {% endfor %}
  {% do return('(SELECT ' ~ items | join(', ') ~ ' FROM ' ~ table ~ ' AS "_gl_source")' ~ (' AS ' ~ gl_name(alias) if alias else '') if true in differs else table) %}
{% endmacro %}

{% macro gl_key(name) %}
  {% do return(name if target.type == 'postgres' else name | lower) %}
{% endmacro %}

{# The adapters' own lists take a struct apart, or lose an array's type. #}
{% macro gl_real_types(table) %}
  {% set name = table.render() %}
  {% set query = 'DESCRIBE ' ~ name if target.type != 'postgres' else
    'SELECT CAST(attname AS TEXT), format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = CAST('
    ~ gl_text(name) ~ ' AS regclass) AND attnum > 0 AND NOT attisdropped ORDER BY attnum' %}
  {% set types = [] %}
  {% for row in run_query(query).rows %}{% do types.append([row[0], row[1]]) %}{% endfor %}
  {% do return(types) %}
{% endmacro %}

{# A type's family and sizes. One that is not listed goes by its text. #}
{% macro gl_type(written) %}
  {% set mark = modules.re.search(' (local|either)$', written) %}
  {% set sql = written[:mark.start()] if mark else written %}
  {% set list = modules.re.fullmatch('(?is)(.*)\\[[0-9]*]|array\\((.*)\\)', sql) %}
  {% if list %}
    {% do return({'sql': sql, 'family': 'list', 'element': gl_type((list.group(1) or list.group(2)) ~ (mark.group(0) if mark else ''))}) %}
  {% endif %}
  {% set sizes = modules.re.findall('[0-9]+', (modules.re.findall('\\(([0-9, ]+)\\)', sql) + [''])[0]) | map('int') | list %}
  {% set name = modules.re.sub('(?s)\\(.*\\)', '', sql) | lower %}
  {% set bits = {'tinyint': 7, 'utinyint': 8, 'smallint': 15, 'usmallint': 16, 'int': 31, 'integer': 31, 'uinteger': 32,
    'bigint': 63, 'ubigint': 64, 'hugeint': 127, 'uhugeint': 128}.get(name) %}
  {% set family = 'whole' if bits else 'zoned' if name in ['timestamptz', 'timestamp with time zone'] else 'local' if name.startswith('timestamp') else {
    'decimal': 'decimal', 'numeric': 'decimal', 'real': 'floating', 'float': 'floating', 'double': 'floating', 'double precision': 'floating',
    'boolean': 'boolean', 'uuid': 'uuid', 'date': 'date', 'json': 'json', 'jsonb': 'json',
    'map': 'nested', 'struct': 'nested', 'row': 'nested', 'blob': 'nested', 'bytea': 'nested', 'varbinary': 'nested',
  }.get(name, 'text') %}
  {% set scale = 0 if bits else (sizes + [0])[1] if sizes else 1000 %}
  {% do return({
    'sql': sql, 'family': family, 'bits': bits, 'mark': mark.group(1) if mark else none, 'scale': scale,
    'whole': (2 ** bits) | string | length if bits else sizes[0] - scale if sizes else 1000,
    'is_double': name.startswith('double'),
    'has_nanoseconds': family in ['local', 'zoned'] and (name == 'timestamp_ns' or (sizes + [0]) | max > 6),
    'is_plain': name in ['text', 'varchar', 'character varying'],
  }) %}
{% endmacro %}

{# A piece of SQL in this project's dialect. #}
{% macro gl_piece(name, value, type='') %}
  {% set pieces = PIECES %}
  {% set parts = [] %}
  {% for part in pieces[name].split('<value>') %}{% do parts.append(part.replace('<type>', type)) %}{% endfor %}
  {% do return(parts | join(value)) %}
{% endmacro %}

{# Whether no value changes, whatever the session's zone. #}
{% macro gl_always_fits(real, declared) %}
  {% set has, wants = real.family, declared.family %}
  {% do return(
    true if wants == 'json'
    else has != 'zoned' or target.type == 'trino' if wants == 'text'
    else gl_always_fits(real.element, declared.element) if has == wants == 'list'
    else real.bits <= declared.bits if has == wants == 'whole'
    else real.whole <= declared.whole and real.scale <= declared.scale if has in ['whole', 'decimal'] and wants == 'decimal'
    else declared.is_double or not real.is_double if has == wants == 'floating'
    else has == wants and not real.has_nanoseconds) %}
{% endmacro %}

{% macro gl_as_declared(place, value, real, declared) %}
  {% set has, wants = real.family, declared.family %}
  {% if gl_has_no_rule(declared) %}
    {% do return(gl_untouched(place, value, real, declared)) %}
  {% endif %}
  {% if declared.mark == 'either' and has in ['local', 'zoned'] and not real.has_nanoseconds %}
    {# DuckDB would read an infinite time as NULL. The other engines fail, or have none. #}
    {% do return(value if target.type != 'duckdb' else 'CASE WHEN ISINF(' ~ value ~ ') THEN ' ~ gl_failure(place, value, real, real) ~ ' ELSE ' ~ value ~ ' END') %}
  {% endif %}
  {% set is_same = has == wants and wants != 'list' and not real.has_nanoseconds and (wants != 'text' or real.is_plain)
    and (wants not in ['whole', 'decimal', 'floating'] or [real.whole, real.scale, real.bits, real.is_double] == [declared.whole, declared.scale, declared.bits, declared.is_double]) %}
  {% if is_same or real.sql | lower == declared.sql | lower %}
    {% do return(value) %}
  {% endif %}
  {% do return('CAST(' ~ (value if gl_always_fits(real, declared) else gl_converted(place, value, real, declared)) ~ ' AS ' ~ declared.sql ~ ')') %}
{% endmacro %}

{% macro gl_converted(place, value, real, declared) %}
  {% if declared.family == 'list' %}
    {% set list = real if real.family == 'list' else gl_type('ARRAY(VARCHAR)' if target.type == 'trino' else 'TEXT[]') %}
    {% set items = value if real.family == 'list' else 'CAST(' ~ value ~ ' AS ' ~ list.sql ~ ')' %}
    {% do return(items if gl_always_fits(list.element, declared.element) else gl_piece('each', items, gl_converted(place, gl_piece('item', ''), list.element, declared.element))) %}
  {% endif %}
  {% set failure = gl_failure(place, value, real, declared) %}
  {% do return(failure if real.family in ['list', 'nested'] else 'COALESCE(' ~ gl_unchanged(value, real, declared) ~ ', ' ~ failure ~ ')') %}
{% endmacro %}

{# Fails the query, unless the value is NULL. #}
{% macro gl_failure(place, value, real, declared) %}
  {% set shown = 'CASE WHEN ' ~ value ~ " IS NOT NULL THEN '...' END" if real.family in ['list', 'nested'] and target.type == 'trino' else gl_piece('text', value) %}
  {% do return(gl_piece('fail', gl_text(place ~ ' is ' ~ real.sql ~ ', and its value ') ~ ' || ' ~ shown ~ ' || '
    ~ gl_text(' would change as the declared ' ~ declared.sql ~ '. Declare another type, or mend the value.'), declared.sql)) %}
{% endmacro %}

{# The value in the declared type, or NULL if it would be another there. #}
{% macro gl_unchanged(value, real, declared) %}
  {% set numbers = ['whole', 'decimal', 'floating'] %}
  {% do return(
    gl_unchanged_number(value, real, declared) if declared.family in numbers
    else gl_unchanged_time(value, real, declared) if declared.family in ['date', 'local', 'zoned']
    else gl_piece('text', gl_piece('utc', value)) ~ " || '+00'" if declared.family == 'text'
    else gl_if(value ~ ' IN (0, 1)', value ~ ' = 1') if declared.family == 'boolean' and real.family in numbers
    else gl_piece(declared.family, 'TRIM(' ~ gl_piece('text', value) ~ ')')) %}
{% endmacro %}

{% macro gl_if(condition, result) %}
  {% do return('CASE WHEN ' ~ condition ~ ' THEN ' ~ result ~ ' END') %}
{% endmacro %}

{# The nearest value of an exact type, or NULL if the number is out of its range. #}
{% macro gl_rounded(number, declared) %}
  {% if target.type != 'postgres' %}
    {% do return('TRY_CAST(' ~ number ~ ' AS ' ~ declared.sql ~ ')') %}
  {% endif %}
  {% set most = 2 ** declared.bits - 1 if declared.bits else '0' ~ '9' * declared.whole ~ '.' ~ '9' * declared.scale ~ '0' %}
  {% do return(gl_if(number ~ ' BETWEEN -' ~ (most + 1 if declared.bits else most) ~ ' AND ' ~ most, 'CAST(' ~ number ~ ' AS ' ~ declared.sql ~ ')')) %}
{% endmacro %}

{% macro gl_unchanged_number(value, real, declared) %}
  {% set has = real.family %}
  {% set text = 'TRIM(' ~ gl_piece('text', value) ~ ')' %}
  {% if has == 'boolean' %}
    {% do return('CAST(CAST(' ~ value ~ ' AS INT) AS ' ~ declared.sql ~ ')') %}
  {% elif declared.family == 'floating' %}
    {% set number = gl_piece('double' if declared.is_double else 'float', text) %}
    {% set fits = value ~ ' IN (CAST(' ~ number ~ ' AS DOUBLE PRECISION), ' ~ gl_piece('double', gl_piece('text', number)) ~ ')' if has == 'floating'
      else gl_piece('digits', gl_piece('text', number)) ~ ' = ' ~ gl_piece('digits', text) if has in ['whole', 'decimal'] else 'TRUE' %}
    {% do return('CASE WHEN LOWER(' ~ text ~ ") IN ('nan', 'inf', '-inf', 'infinity', '-infinity') THEN CAST(" ~ text ~ ' AS ' ~ declared.sql ~ ') WHEN ' ~ fits ~ ' THEN ' ~ number ~ ' END') %}
  {% elif has in ['whole', 'decimal'] or (has == 'floating' and declared.family == 'whole') %}
    {% set number = gl_rounded(value, declared) %}
    {% do return(gl_if(number ~ ' = ' ~ value, number)) %}
  {% endif %}
  {% set number = gl_rounded(gl_piece('exact', text, 'DECIMAL' if target.type == 'postgres' else 'DECIMAL(38, ' ~ declared.scale ~ ')'), declared) %}
  {# Trino prints a REAL with fewer digits than it has. #}
  {% set returns = ' AND CAST(' ~ gl_piece('text', number) ~ ' AS ' ~ real.sql ~ ') = ' ~ value if has == 'floating' else '' %}
  {% do return(gl_if(gl_piece('digits', gl_piece('text', number)) ~ ' = ' ~ gl_piece('digits', text) ~ returns, number)) %}
{% endmacro %}

{% macro gl_unchanged_time(value, real, declared) %}
  {% if real.family in ['date', 'local', 'zoned'] %}
    {% set micros = gl_piece('micros_zoned' if real.family == 'zoned' else 'micros', value) %}
    {% set utc = gl_piece('utc', micros) if real.family == 'zoned' else micros %}
    {% set time = gl_if(micros ~ ' = ' ~ value, utc) if real.has_nanoseconds else utc %}
  {% else %}
    {# A date or a wall-clock time would lose an offset. #}
    {% set time = gl_piece('wall_clock' if declared.mark == 'local' or declared.family == 'date' else 'instant', gl_piece('text', value)) %}
  {% endif %}
  {% set day = 'CAST(' ~ time ~ ' AS DATE)' %}
  {% do return(gl_if(day ~ ' = ' ~ time, day) if declared.family == 'date' else gl_piece('zoned', time) if declared.family == 'zoned' else time) %}
{% endmacro %}

{# Bytes, a time of day, a duration, or a @SqlType that is no number. #}
{% macro gl_has_no_rule(type) %}
  {% do return(
    gl_has_no_rule(type.element) if type.family == 'list'
    else (modules.re.search('(?i)timestamp_|\\((?!6\\))', type.sql) is not none) if type.family in ['local', 'zoned']
    else type.family == 'nested' or (type.family == 'text' and type.sql | lower not in ['text', 'varchar'])) %}
{% endmacro %}

{% macro gl_untouched(place, value, real, declared) %}
  {% set has, wants = real.sql | lower, declared.sql | lower %}
  {% set piece = {'blob': 'bytes', 'bytea': 'bytes', 'varbinary': 'bytes', 'time': 'time', 'time(6)': 'time', 'interval': 'interval'}.get(wants) %}
  {% set typed = 'CAST(' ~ value ~ ' AS ' ~ declared.sql ~ ')' %}
  {% set failure = gl_failure(place, value, real, declared) %}
  {# Not every type of PostgreSQL's has an equality, nor every one of Trino's a text. #}
  {% set same = typed ~ ' IS NOT DISTINCT FROM ' ~ value if target.type == 'trino' else gl_piece('text', typed) ~ ' = ' ~ gl_piece('text', value) %}
  {% set is_time = piece == 'time' and modules.re.fullmatch('time(_ns|\\([0-9]+\\))?( without time zone)?', has) %}
  {% do return(
    value if has == wants or (is_time and has == 'time without time zone')
    else typed if piece == 'interval' and has.startswith('interval')
    else 'COALESCE(' ~ gl_piece(piece, 'TRIM(' ~ gl_piece('text', value) ~ ')') ~ ', ' ~ failure ~ ')' if piece and modules.re.match('text|(var)?char', has) and real.family != 'list'
    else 'CAST(' ~ failure ~ ' AS ' ~ declared.sql ~ ')' if piece and not is_time
    else 'CASE WHEN ' ~ same ~ ' THEN ' ~ typed ~ ' ELSE ' ~ failure ~ ' END') %}
{% endmacro %}
