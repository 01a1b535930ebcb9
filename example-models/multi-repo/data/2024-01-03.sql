-- The bakery moves to a larger plan, and is billed for it.
UPDATE bronze.crm__accounts SET plan_code = 'team' WHERE id = 'a1';
INSERT INTO bronze.billing__invoices VALUES ('i3', 'a1', '80.00', '2024-01-03 12:00:00');
