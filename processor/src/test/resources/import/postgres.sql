CREATE DOMAIN moment AS TIMESTAMPTZ;
CREATE DOMAIN price AS NUMERIC(6, 2);
CREATE TABLE app.own (
  id SERIAL PRIMARY KEY, any_digits NUMERIC, cash MONEY, at moment, price price, doc JSONB,
  docs JSONB[], moods mood[], bits BIT(3), host INET, twin TEXT, "Twin" TEXT
);
INSERT INTO app.own VALUES (
  1, 0.333333333333333333333333333333333333333333, NULL, '2024-01-02 03:00:00+02', 1.25, '{"a": 1}',
  ARRAY['1'::JSONB], ARRAY['calm'::mood], B'101', '10.0.0.0/8', 'lower', 'upper');

CREATE TABLE app.department_with_a_rather_long_name (id INT PRIMARY KEY, head_id INT);
CREATE TABLE app.employee (
  id INT PRIMARY KEY,
  department_id INT NOT NULL REFERENCES app.department_with_a_rather_long_name
);
ALTER TABLE app.department_with_a_rather_long_name ADD FOREIGN KEY (head_id) REFERENCES app.employee;
INSERT INTO app.department_with_a_rather_long_name VALUES (1, NULL);
INSERT INTO app.employee VALUES (7, 1);
UPDATE app.department_with_a_rather_long_name SET head_id = 7;

CREATE TABLE app.event (id INT PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE app.event_low PARTITION OF app.event FOR VALUES FROM (0) TO (10);
CREATE TABLE app.ticket (id INT PRIMARY KEY, event_id INT REFERENCES app.event);
CREATE MATERIALIZED VIEW app.counted AS SELECT count(*) AS events FROM app.event;
