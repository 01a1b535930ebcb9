-- Ada becomes a partner. Cleo orders before the CRM has saved her. The teapot leaves the catalog.
UPDATE bronze.crm__customers SET segment = 'partner', updated_at = '2024-02-01T09:00:00Z' WHERE id = 'ada';
INSERT INTO bronze.crm__customers VALUES ('cleo', 'cleo@example.com', 'consumer', 'DE', '2024-02-01T18:00:00Z');
DELETE FROM bronze.store__catalog WHERE sku = 'POT';
INSERT INTO bronze.store__order_events VALUES
  ('o5', '2024-02-01T08:00:00Z', '2024-02-01 08:00:01', '{"customer": {"ref": "ada"}, "total": "12.00"}'),
  ('o6', '2024-02-01T10:00:00Z', '2024-02-01 10:00:01', '{"customer": {"ref": "ada"}, "total": "40.00"}'),
  ('o7', '2024-02-01T17:55:00Z', '2024-02-01 17:55:01', '{"customer": {"ref": "cleo"}, "total": "16.90", "shipping": "4.90"}');
INSERT INTO bronze.store__order_lines VALUES
  ('o5', 1, 'MUG', 1, 1200, 1200),
  ('o6', 1, 'TEA', 10, 400, 4000),
  ('o7', 1, 'MUG', 1, 1200, 1200);
INSERT INTO bronze.psp__payments VALUES ('p5', 'o5', '12.00'), ('p6', 'o6', '40.00'), ('p7', 'o7', '16.90');
