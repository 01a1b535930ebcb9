CREATE SCHEMA bronze;

CREATE TABLE bronze.crm__plans (code TEXT, family TEXT, seats INT);
INSERT INTO bronze.crm__plans VALUES ('solo', 'Starter', 1), ('team', 'Business', 10), ('site', 'Enterprise', 500);

CREATE TABLE bronze.crm__accounts (id TEXT, name TEXT, plan_code TEXT);
INSERT INTO bronze.crm__accounts VALUES ('a1', 'Bakery', 'solo'), ('a2', 'Garage', 'team');

CREATE TABLE bronze.billing__invoices (id TEXT, account_id TEXT, amount TEXT, issued_at TIMESTAMP);
INSERT INTO bronze.billing__invoices VALUES
  ('i1', 'a1', '9.00', '2024-01-01 09:00:00'),
  ('i2', 'a2', '80.00', '2024-01-01 10:00:00');
