-- Nothing was built for six days, more than the lookback reaches. The rider who left is back.
INSERT INTO raw.riders VALUES (3, 'day', 'cleo@example.com');
INSERT INTO raw.rides VALUES
  (6, 1, 'NA', '2024-03-03 07:00:00', 60, '0.50', '2024-03-03 08:00:00'),
  (7, 1, '007', '2024-03-04 07:00:00', 90, '0.75', '2024-03-04 08:30:00'),
  (8, 2, '010', '2024-03-04 09:00:00', 15, '1.00', '2024-03-04 09:15:00'),
  (9, NULL, '010', '2024-03-08 22:00:00', NULL, NULL, '2024-03-08 22:30:00');
