{#
  Loads a table by ranges of time. dbt's microbatch remembers none, and so leaves out the days of a
  pause. Here the table <name>__loaded holds the end of the last range that has passed its tests.
#}

{# The start of the interval that holds the time, so many intervals later. #}
{% macro gl_step(time, intervals, later=0) %}
  {% if intervals.months %}
    {% set month = ((time.year * 12 + time.month - 1) // intervals.months + later) * intervals.months %}
    {% do return(modules.datetime.datetime(month // 12, month % 12 + 1, 1)) %}
  {% endif %}
  {% set epoch = modules.datetime.datetime(1970, 1, 1) %}
  {% set length = modules.datetime.timedelta(minutes=intervals.minutes) %}
  {% do return(epoch + ((time - epoch) // length + later) * length) %}
{% endmacro %}

{% macro gl_beside(table, name) %}
  {% do return(adapter.get_relation(table.database, table.schema, name)) %}
{% endmacro %}

{# What the table's last good load left: its end, and the table's columns. Empty before the first. #}
{% macro gl_state(table) %}
  {% set state = gl_beside(table, table.identifier ~ '__loaded') if execute else none %}
  {% if state is none or load_relation(table) is none %}
    {% do return({}) %}
  {% endif %}
  {% set row = run_query('SELECT "until", "columns" FROM ' ~ state).rows[0] %}
  {% do return({'until': gl_utc_time(row[0]), 'columns': row[1]} if row[0] else {}) %}
{% endmacro %}

{#
  The range that this run loads; it is empty if no interval has passed since the last. `dbt test`
  loads nothing, and so looks at all that is loaded.
#}
{% macro gl_range(table, intervals) %}
  {% set minute = modules.datetime.timedelta(minutes=1) %}
  {% set start = gl_utc_time(intervals.start) %}
  {% set first = gl_step(start, intervals) %}
  {% set ends = [gl_step(gl_now() - intervals.get('delay', 0) * minute, intervals)] %}
  {% if intervals.end %}
    {# A date is the last day, and a timestamp the first moment after. #}
    {% do ends.append(gl_step(gl_utc_time(intervals.end) + (0 if ':' in intervals.end else 1440) * minute, intervals)) %}
  {% endif %}
  {# A run that leaves out a time-incremental input goes no further than that is loaded. #}
  {% for name in intervals.get('after', []) if execute %}
    {% set input = graph.nodes.get('model.' ~ model.package_name ~ '.' ~ name) %}
    {% if input and input.unique_id not in selected_resources %}
      {% do ends.append(gl_step(gl_state(api.Relation.create(input.database, input.schema, input.alias)).get('until', first), intervals)) %}
    {% endif %}
  {% endfor %}
  {% set is_refreshed = execute and model.config.materialized == 'grainline_by_time' and should_full_refresh() %}
  {% set loaded = first if is_refreshed else gl_state(table).get('until', first) %}
  {% set shortest = intervals.minutes or (28 if intervals.months == 1 else 365) * 1440 %}
  {% set is_due = loaded < ends | min and gl_now() >= start + shortest * minute %}
  {% set end = ends | min if is_due else loaded %}
  {% set since = [first, gl_step(loaded, intervals, -intervals.get('lookback', 0))] | max if is_due else end %}
  {% do return({'start': first if flags.WHICH == 'test' else since, 'end': end}) %}
{% endmacro %}

{# Tells the materialization, through a comment in the model's SQL, what it cannot see for itself. #}
{% macro gl_by_time(time, form, batch, intervals, columns) %}
  {% set settings = {'time': time, 'form': form, 'batch': batch, 'intervals': intervals, 'columns': columns} %}
  {% do return('-- grainline: ' ~ tojson(settings)) %}
{% endmacro %}

{# The query of <name>__loaded. A run that has left the table out leaves this as it was. #}
{% macro gl_loaded(table, range, columns) %}
  {% set is_loaded = execute and model.unique_id[:-('__loaded' | length)] in selected_resources and not flags.EMPTY %}
  {% set before = gl_state(table) %}
  {% set until = range.end if is_loaded else before.get('until') %}
  {% set text_type = [TYPE_NAMES][0] %}
  {% do return('SELECT CAST(' ~ (gl_text(until.isoformat()) if until else 'NULL') ~ ' AS ' ~ text_type ~ ') AS "until", CAST('
    ~ gl_text(tojson(columns) if is_loaded else before.get('columns', '')) ~ ' AS ' ~ text_type ~ ') AS "columns"') %}
{% endmacro %}

{# Another table of this schema as the last run left it, which before the first is empty. #}
{% macro gl_earlier(name, columns) %}
  {% set table = gl_beside(this, name) if execute else none %}
  {% do return('(' ~ gl_no_rows(columns) ~ ')' if table is none else table) %}
{% endmacro %}

{% macro gl_load_batch(table, settings, sql, whole, batch) %}
  {% set query = namespace(sql=sql) %}
  {% for edge in ['start_', 'end_'] %}
    {% for form in ['date', 'dtntz', 'dt', 'ds', 'ts', 'tstz', 'epoch', 'millis', 'hour'] if batch != whole %}
      {% set query.sql = query.sql.replace(gl_time(edge ~ form, whole), gl_time(edge ~ form, batch)) %}
    {% endfor %}
  {% endfor %}
  {% set within = settings.time ~ ' BETWEEN ' ~ gl_time('start_' ~ settings.form, batch) ~ ' AND ' ~ gl_time('end_' ~ settings.form, batch) %}
  {% set names = [] %}
  {% for name in settings.columns %}{% do names.append(gl_name(name)) %}{% endfor %}
  {# The rows are computed before any are deleted, since not every engine has transactions. #}
  {% set next = make_intermediate_relation(table) %}
  {% for step in [
    'DROP TABLE IF EXISTS ' ~ next,
    'CREATE TABLE ' ~ next ~ ' AS\n' ~ query.sql,
    'DELETE FROM ' ~ table ~ ' WHERE ' ~ within,
    'INSERT INTO ' ~ table ~ ' (' ~ names | join(', ') ~ ') SELECT * FROM ' ~ next ~ ' WHERE ' ~ within,
    'DROP TABLE ' ~ next,
  ] %}
    {% call statement('main' if step.startswith('INSERT') else 'step') %}{{ step }}{% endcall %}
  {% endfor %}
{% endmacro %}

{% materialization grainline_by_time, default %}
  {% set table = this.incorporate(type='table') %}
  {% set settings = fromjson(modules.re.search('(?m)^-- grainline: (.*)$', sql).group(1)) %}
  {% set whole = gl_range(table, settings.intervals) %}
  {% set existing = load_cached_relation(this) %}
  {% set stored = gl_state(table).get('columns') %}
  {% set is_new = existing is none or not existing.is_table or should_full_refresh() %}
  {% do gl_keeps_rows() %}
  {% set is_forward_only = config.get('full_refresh') == false %}
  {% if not is_new and stored and stored != tojson(settings.columns) %}
    {% if not is_forward_only %}
      {% do exceptions.raise_compiler_error('The columns of ' ~ table ~ ' have changed. Load it anew with --full-refresh, from what its sources still hold.') %}
    {% endif %}
    {% for name, type in fromjson(stored).items() if settings.columns.get(name) != type %}
      {% do exceptions.raise_compiler_error(table ~ ' is forward-only, and would lose the values of its column ' ~ name ~ '. Put the column back, or remove forwardOnly and build with --full-refresh.') %}
    {% endfor %}
  {% endif %}

  {{ run_hooks(pre_hooks, inside_transaction=false) }}
  {{ run_hooks(pre_hooks, inside_transaction=true) }}
  {% call statement('main') %}SELECT 1{% endcall %}
  {% if is_new %}
    {% for old in [gl_beside(table, table.identifier ~ '__loaded'), existing] if old is not none %}
      {% do adapter.drop_relation(old) %}
    {% endfor %}
    {% call statement('step') %}{{ get_create_table_as_sql(false, table, gl_no_rows(settings.columns)) }}{% endcall %}
    {% do create_indexes(table) %}
  {% elif is_forward_only and stored %}
    {% for name, type in settings.columns.items() if name not in fromjson(stored) %}
      {% call statement('step') %}ALTER TABLE {{ table }} ADD COLUMN IF NOT EXISTS {{ gl_name(name) }} {{ type }}{% endcall %}
    {% endfor %}
  {% endif %}

  {# Jinja's sandbox allows no longer loop. What is left is loaded in one. #}
  {% set at = namespace(start=whole.start) %}
  {% for batch in range(100000 if settings.batch else 1) if at.start < whole.end %}
    {% set end = [gl_step(at.start, settings.intervals, settings.batch), whole.end] | min if settings.batch and batch < 99999 else whole.end %}
    {% do gl_load_batch(table, settings, sql, whole, {'start': at.start, 'end': end}) %}
    {% set at.start = end %}
  {% endfor %}

  {{ run_hooks(post_hooks, inside_transaction=true) }}
  {% do apply_grants(table, config.get('grants'), should_revoke=not is_new) %}
  {% do persist_docs(table, model) %}
  {% do adapter.commit() %}
  {{ run_hooks(post_hooks, inside_transaction=false) }}
  {{ return({'relations': [table]}) }}
{% endmaterialization %}
