-- The payment provider sends a refund as a negative payment.
UPDATE bronze.psp__payments SET amount = '-24.90' WHERE id = 'p1';
