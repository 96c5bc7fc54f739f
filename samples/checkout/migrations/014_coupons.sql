ALTER TABLE orders DROP COLUMN voucher;
