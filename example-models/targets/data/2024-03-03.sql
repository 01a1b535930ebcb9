-- A plan changes and a rider leaves. One ride is corrected, one comes late, and one has a bad fare.
UPDATE raw.riders SET plan = 'year' WHERE id = 1;
DELETE FROM raw.riders WHERE id = 3;
INSERT INTO raw.rides VALUES
  (1, 1, '007', '2024-03-01 08:00:00', 20, '3.50', '2024-03-02 09:00:00'),
  (3, 3, '010', '2024-03-01 12:00:00', 300, '21.00', '2024-03-02 10:00:00'),
  (4, 1, '007', '2024-03-02 00:00:00', 45, '6.25', '2024-03-02 00:45:00'),
  (5, 2, '007', '2024-03-02 17:00:00', 10, 'free', '2024-03-02 17:10:00');
COPY (FROM (VALUES ('001', 'city', '2024-03-02 15:00:00'), ('003', 'electric', '2024-03-02 16:00:00'))
  AS fleet(frame, model, serviced_at)) TO '../landing/fleet.csv';
