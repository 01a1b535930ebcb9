-- Within the week: one journey is validated, one cancelled, and one reported late.
UPDATE live.journeys SET status = 'validated' WHERE uuid = '00000000-0000-4000-8000-000000000006';
UPDATE live.journeys SET status = 'cancelled', labels = '["duplicate"]' WHERE uuid = '00000000-0000-4000-8000-000000000004';
INSERT INTO live.journeys VALUES
  ('00000000-0000-4000-8000-000000000007', 'validated', '2024-02-06 08:00:00+01', '{"operator": "zou", "meters": 30000}', NULL),
  ('00000000-0000-4000-8000-000000000008', 'validated', '2024-02-12 08:00:00+01', '{"operator": "zou", "meters": 9000, "passengers": 4}', NULL);

-- Older than the lookback, so only a restatement picks this up.
UPDATE archive.journeys SET status = 'cancelled' WHERE uuid = '00000000-0000-4000-8000-000000000002';
