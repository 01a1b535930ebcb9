-- Ada becomes a business at noon. She orders just before, and at that very instant.
UPDATE bronze.crm__customers SET segment = 'business', updated_at = '2024-01-31T12:00:00Z' WHERE id = 'ada';
INSERT INTO bronze.store__order_events VALUES
  ('o3', '2024-01-31T11:59:59.999999Z', '2024-01-31 12:00:01', '{"customer": {"ref": "ada"}, "total": "8.90", "shipping": "4.90"}'),
  ('o4', '2024-01-31T13:00:00+01:00', '2024-01-31 12:00:02', '{"customer": {"ref": "ada"}, "total": "60.00"}');
INSERT INTO bronze.store__order_lines VALUES ('o3', 1, 'TEA', 1, 400, 400), ('o4', 1, 'MUG', 5, 1200, 6000);
INSERT INTO bronze.psp__payments VALUES ('p3', 'o3', '8.90'), ('p4', 'o4', '60.00');

-- Ben takes one teapot off his order, and his payment is corrected.
INSERT INTO bronze.store__order_events VALUES
  ('o2', '2024-01-30T15:30:00Z', '2024-01-31 09:00:00', '{"customer": {"ref": "ben"}, "total": "90.00"}');
UPDATE bronze.store__order_lines SET quantity = 3, total_cents = 9000 WHERE order_ref = 'o2';
UPDATE bronze.psp__payments SET amount = '90.00' WHERE id = 'p2';
