-- The first day. Each load is named after the midnight at which it is built.
CREATE SCHEMA raw;
CREATE TABLE raw.riders (id INT, plan TEXT, email TEXT);
CREATE TABLE raw.rides (
  id INT, rider_id INT, station TEXT, started_at TIMESTAMP, minutes INT, fare TEXT, reported_at TIMESTAMP);

INSERT INTO raw.riders VALUES (1, 'day', ' Ada@Example.com'), (2, 'month', NULL), (3, NULL, 'cleo@example.com');
INSERT INTO raw.rides VALUES
  (1, 1, '007', '2024-03-01 08:00:00', 20, '4.00', '2024-03-01 08:20:00'),
  (2, 2, 'NA', '2024-03-01 23:59:59.999999', 50, '1.50', '2024-03-01 23:59:59.999999');
COPY (FROM (VALUES ('001', 'city', '2024-02-01 10:00:00'), ('002', 'cargo', '2024-02-10 10:00:00'))
  AS fleet(frame, model, serviced_at)) TO '../landing/fleet.csv';
