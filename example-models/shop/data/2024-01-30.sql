-- The first day: the tables that the shop's loaders fill, two customers and two orders.
CREATE SCHEMA bronze;
CREATE TABLE bronze.crm__customers (id TEXT, email TEXT, segment TEXT, country TEXT, updated_at TEXT);
CREATE TABLE bronze.store__catalog (sku TEXT, title TEXT);
CREATE TABLE bronze.store__order_events (order_ref TEXT, occurred_at TEXT, received_at TIMESTAMP, payload JSON);
CREATE TABLE bronze.store__order_lines (order_ref TEXT, line_number INT, sku TEXT, quantity INT, unit_cents INT, total_cents INT);
CREATE TABLE bronze.psp__payments (id TEXT, order_id TEXT, amount TEXT);

INSERT INTO bronze.crm__customers VALUES
  ('ada', ' Ada@Example.com', 'consumer', 'fr', '2024-01-30T08:00:00Z'),
  ('ben', 'ben@example.com', 'business', 'NA', '2024-01-30T09:00:00Z');
INSERT INTO bronze.store__catalog VALUES ('MUG', 'Mug'), ('TEA', 'Green tea'), ('POT', 'Teapot');
INSERT INTO bronze.store__order_events VALUES
  ('o1', '2024-01-30T10:00:00Z', '2024-01-30 10:00:02', '{"customer": {"ref": "ada"}, "total": "24.90", "shipping": "4.90"}'),
  ('o2', '2024-01-30T15:30:00Z', '2024-01-30 15:30:01', '{"customer": {"ref": "ben"}, "total": "120.00"}');
INSERT INTO bronze.store__order_lines VALUES
  ('o1', 1, 'MUG', 1, 1200, 1200),
  ('o1', 2, 'TEA', 2, 400, 800),
  ('o2', 1, 'POT', 4, 3000, 12000);
INSERT INTO bronze.psp__payments VALUES ('p1', 'o1', '24.90'), ('p2', 'o2', '120.00');
