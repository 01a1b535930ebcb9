-- The flights example as plain SQLMesh models, with the same tables and the same checks.

AUDIT (name known);
SELECT * FROM @this_model WHERE @column NOT IN (SELECT @key FROM @target);

AUDIT (name known_weather, blocking false);
SELECT * FROM @this_model AS f
WHERE NOT EXISTS (SELECT 1 FROM silver.weather AS w WHERE w.origin = f.origin AND w.hour = f.time_hour);

MODEL (name silver.airline, kind FULL, start '2013-01-01', audits (
  not_null(columns := (carrier, name)),
  unique_values(columns := (carrier)),
  string_length_equal(column := carrier, v := 2)));
SELECT carrier::TEXT, name::TEXT FROM read_csv('../data/airlines.csv');

MODEL (name silver.airport, kind FULL, start '2013-01-01', audits (
  not_null(columns := (code, name, latitude, longitude)),
  unique_values(columns := (code)),
  match_regex_pattern_list(column := code, patterns := ('^[A-Z0-9]{3}$')),
  accepted_range(column := latitude, min_v := -90, max_v := 90),
  accepted_range(column := longitude, min_v := -180, max_v := 180)));
SELECT faa::TEXT AS code, name::TEXT, lat::DOUBLE AS latitude, lon::DOUBLE AS longitude, tzone::TEXT AS time_zone
FROM read_csv('../data/airports.csv', nullstr = 'NA');

MODEL (name silver.plane, kind FULL, start '2013-01-01', audits (
  not_null(columns := (tail_number, seats)),
  unique_values(columns := (tail_number)),
  accepted_range(column := seats, min_v := 1)));
SELECT tailnum::TEXT AS tail_number, year::INT AS year_built, manufacturer::TEXT, model::TEXT, seats::INT
FROM read_csv('../data/planes.csv', nullstr = 'NA');

MODEL (name silver.weather, kind FULL, start '2013-01-01', depends_on (silver.airport), audits (
  not_null(columns := (origin, hour, precipitation, visibility)),
  unique_combination_of_columns(columns := (origin, hour)),
  accepted_range(column := precipitation, min_v := 0),
  accepted_range(column := visibility, min_v := 0),
  known(column := origin, target := silver.airport, key := code)));
SELECT origin::TEXT, time_hour::TIMESTAMP AS hour, temp::DOUBLE AS temperature, wind_speed::DOUBLE,
  precip::DOUBLE AS precipitation, visib::DOUBLE AS visibility
FROM read_csv('../data/weather.csv', nullstr = 'NA');

MODEL (name silver.flight, kind FULL, start '2013-01-01',
  depends_on (silver.airline, silver.airport, silver.plane, silver.weather), audits (
  not_null(columns := (carrier, flight_number, time_hour, origin, destination, distance)),
  unique_combination_of_columns(columns := (carrier, flight_number, time_hour)),
  accepted_range(column := distance, min_v := 1),
  known(column := carrier, target := silver.airline, key := carrier),
  known(column := origin, target := silver.airport, key := code),
  known(column := destination, target := silver.airport, key := code, blocking := FALSE),
  known(column := tail_number, target := silver.plane, key := tail_number, blocking := FALSE),
  known_weather));
SELECT carrier::TEXT, flight::INT AS flight_number, time_hour::TIMESTAMP, origin::TEXT, dest::TEXT AS destination,
  tailnum::TEXT AS tail_number, dep_time::INT AS departure_time, dep_delay::INT AS departure_delay,
  arr_delay::INT AS arrival_delay, distance::INT
FROM read_csv('../data/flights.csv', nullstr = 'NA');

MODEL (name gold.mart_flights, kind FULL, start '2013-01-01', audits (
  not_null(columns := (carrier, flight_number, time_hour, distance)),
  unique_combination_of_columns(columns := (carrier, flight_number, time_hour))));
SELECT f.*, f.time_hour::DATE AS scheduled_day,
  date_trunc('week', f.time_hour)::DATE AS scheduled_week, date_trunc('month', f.time_hour)::DATE AS scheduled_month,
  date_trunc('quarter', f.time_hour)::DATE AS scheduled_quarter, date_trunc('year', f.time_hour)::DATE AS scheduled_year,
  a.name AS airline_name,
  o.name AS origin_name, o.latitude AS origin_latitude, o.longitude AS origin_longitude, o.time_zone AS origin_time_zone,
  d.name AS destination_name, d.latitude AS destination_latitude, d.longitude AS destination_longitude,
  d.time_zone AS destination_time_zone,
  p.year_built AS plane_year_built, p.manufacturer AS plane_manufacturer, p.model AS plane_model, p.seats AS plane_seats,
  w.temperature AS weather_temperature, w.wind_speed AS weather_wind_speed, w.precipitation AS weather_precipitation,
  w.visibility AS weather_visibility
FROM silver.flight AS f
LEFT JOIN silver.airline AS a ON a.carrier = f.carrier
LEFT JOIN silver.airport AS o ON o.code = f.origin
LEFT JOIN silver.airport AS d ON d.code = f.destination
LEFT JOIN silver.plane AS p ON p.tail_number = f.tail_number
LEFT JOIN silver.weather AS w ON w.origin = f.origin AND w.hour = f.time_hour;

MODEL (name gold.mart_carrier_summary, kind FULL, start '2013-01-01', audits (
  not_null(columns := (carrier, flights, miles, cancelled)),
  unique_values(columns := (carrier))));
SELECT carrier, airline_name AS airline, count(*) AS flights, sum(distance)::BIGINT AS miles,
  count(*) - count(departure_time) AS cancelled, round(avg(departure_delay), 1) AS mean_delay
FROM gold.mart_flights
GROUP BY carrier, airline_name;
