CREATE SCHEMA app;
CREATE SCHEMA "Other One";
CREATE SCHEMA silver;
CREATE TYPE mood AS ENUM ('calm', 'a, (b)');

CREATE TABLE app.region (country TEXT, code INT, label TEXT UNIQUE, PRIMARY KEY (code, country));
INSERT INTO app.region VALUES ('fr', 1, 'north'), ('fr', 2, 'south');

CREATE TABLE app."Order" (
  "OrderID" BIGINT PRIMARY KEY,
  class TEXT NOT NULL,
  "toString" INT NOT NULL,
  "A B" TEXT,
  a_b TEXT,
  address_1 TEXT,
  address1 TEXT,
  "2nd ""size"" \u" TEXT,
  "顧客名" TEXT,
  "#" TEXT,
  "@timestamp" TEXT,
  "aVeryLongNameThatGrowsPastWhatPostgresAllowsOnceItHasUnderscore" TEXT,
  land TEXT,
  code INT,
  label TEXT REFERENCES app.region (label),
  parent_id BIGINT REFERENCES app."Order" ("OrderID"),
  FOREIGN KEY (code, land) REFERENCES app.region (code, country)
);
COMMENT ON TABLE app."Order" IS 'Ends */ a comment, C:\users\u000a <b>bold</b> &amp; {@code x} $L 100% ü
@deprecated mail a@b.c; it''s long enough to need more than one line of Javadoc, record Q( ) {';
COMMENT ON COLUMN app."Order".class IS '@param other * {{ x }} "quoted"';
INSERT INTO app."Order" VALUES
  (1, 'c', 2, 'spaced', 'plain', 'one', 'two', 'size', '名', 'share', 't', 'long', 'fr', 2, 'north', NULL);

CREATE TABLE app.types (
  id UUID PRIMARY KEY, flag BOOLEAN NOT NULL, small SMALLINT, single REAL, precise DOUBLE PRECISION,
  money NUMERIC(12, 2), day DATE, wall TIMESTAMP, zoned TIMESTAMPTZ, clock TIME, span INTERVAL,
  doc JSON, mood mood, tags TEXT[], amounts NUMERIC(5, 1)[], bytes BYTEA
);
INSERT INTO app.types VALUES (
  'f23e4567-e89b-12d3-a456-426614174000', TRUE, 1, 0.5, 0.1, 12.34, '2024-01-02',
  '2024-03-10 02:30:00', '2024-01-02 03:00:00+02', '10:30:00', '2 days', '[1]', 'a, (b)',
  ARRAY['x', 'y'], ARRAY[1.5], NULL);

CREATE TABLE app.source (id INT PRIMARY KEY);
CREATE TABLE app.entity (id INT PRIMARY KEY, source_id INT REFERENCES app.source (id));
CREATE TABLE app.project (id INT PRIMARY KEY);
CREATE TABLE app.string (id TEXT PRIMARY KEY);
CREATE TABLE app.raw_source (id INT PRIMARY KEY);
CREATE TABLE app."表" (id INT PRIMARY KEY);
CREATE TABLE app.a_table_with_a_name_that_leaves_sqlmesh_no_room_for_its_own (id INT PRIMARY KEY);
CREATE TABLE app."dotted.name" (id INT PRIMARY KEY);
CREATE TABLE app.by_float (id DOUBLE PRECISION PRIMARY KEY);
CREATE TABLE "Other One".project (id INT PRIMARY KEY);
CREATE TABLE silver.kept (id INT PRIMARY KEY);
CREATE VIEW app.labels AS SELECT label FROM app.region;
