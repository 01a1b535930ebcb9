CREATE TABLE app.own (
  id UBIGINT PRIMARY KEY, huge HUGEINT, tiny TINYINT, nanos TIMESTAMP_NS, triple INT[3],
  grid INT[][], lookup MAP(TEXT, INT),
  place STRUCT(town TEXT, "Post Code" TEXT, "column" STRUCT(x DECIMAL(4, 1)), mood mood)
);
INSERT INTO app.own VALUES (
  18446744073709551615, 99999999999999999999999999999999999999, -1, '2024-01-02 03:04:05.123456',
  [1, 2, 3], [[1], [2]], MAP {'a': 1},
  {town: 'Lyon', "Post Code": '069', "column": {x: 1.5}, mood: 'calm'});
