-- The application's table, and the archive that holds the same as text.
CREATE SCHEMA live;
CREATE TYPE live.journey_status AS ENUM ('pending', 'validated', 'cancelled');
CREATE TABLE live.journeys (uuid uuid PRIMARY KEY, status live.journey_status, started_at timestamptz NOT NULL, trip jsonb NOT NULL, labels jsonb);
CREATE SCHEMA archive;
CREATE TABLE archive.journeys (uuid text, status text, started_at text, trip text, labels text);

INSERT INTO archive.journeys VALUES
  ('00000000-0000-4000-8000-000000000001', 'ok', '2024-01-01T00:30:00+01:00', '{"operator": "hop", "meters": 12000, "passengers": 2}', '["night"]'),
  ('00000000-0000-4000-8000-000000000002', 'validated', '2024-01-15 08:00:00+01', '{"operator": "hop", "meters": 8000}', NULL),
  ('00000000-0000-4000-8000-000000000003', 'cancelled', '2024-01-15 09:00:00+01', '{"operator": "zou", "meters": 500}', '["too_short"]');
INSERT INTO live.journeys VALUES
  ('00000000-0000-4000-8000-000000000004', 'validated', '2024-02-09 23:59:59.999999+00', '{"operator": "hop", "meters": 21000, "passengers": 3}', NULL),
  ('00000000-0000-4000-8000-000000000005', 'validated', '2024-02-10 01:00:00+01', '{"operator": "hop", "meters": 5000}', '[]'),
  ('00000000-0000-4000-8000-000000000006', NULL, '2024-02-10 18:00:00+01', '{"operator": "hop", "meters": 7000, "passengers": 2}', NULL);
