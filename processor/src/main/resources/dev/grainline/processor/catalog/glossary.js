// What the catalog's own words mean.

const KINDS = {
  FULL: ["full", "Each run builds the whole table again."],
  VIEW: ["view", "It stores nothing; its query runs whenever it is read."],
  FILE: ["file", "The engine reads the files in place, whenever the table is read."],
  SEED: ["seed", "It holds the rows of a CSV file that is kept with the project."],
  EXTERNAL: ["source", "Someone else loads it."],
  MANAGED: ["managed source", "A model that is not generated from these records builds it."],
  UPSTREAM: ["upstream", "Another project answers for it."],
  INCREMENTAL_BY_TIME_RANGE: ["incremental by time", "Each run loads only the new stretch of time."],
  INCREMENTAL_BY_UNIQUE_KEY: ["incremental by key", "Each run adds new keys and updates known ones."],
  SCD_TYPE_2_BY_TIME: ["history by time", "It keeps a version of a row for each time of update."],
  SCD_TYPE_2_BY_COLUMN: ["history by column", "It keeps a new version whenever a tracked column changes."],
  SCD_TYPE_2_BY_SNAPSHOT: ["history by snapshot", "A version starts at the snapshot that first shows a change."],
};

const kindOf = (table) => KINDS[table.kind] ?? [table.kind.toLowerCase().replaceAll("_", " ")];
const kindInWords = (table) => kindOf(table)[0];

const GRAIN_STATUS = {
  proved: "The compiler proved that no two rows share it.",
  audited: "An audit checks on each run that no two rows share it.",
  upstream: "Its own project answers for it.",
  none: "Nothing checks it.",
};

const SQL_CHECKED = {
  fully: "The compiler checked the names and the types in the model's own SQL.",
  partly: "The compiler checked the names in the model's own SQL, but not all types.",
  not: "Some of the model's own SQL has checked = false, so only a run finds its mistakes.",
};

const ON_FAIL = {
  block: "The run fails, and what reads the table is not built.",
  warn: "The run reports the rows and goes on.",
  quarantine: "The rows go to the quarantine table, and the others are loaded.",
};

const MANNERS = {
  copy: "The value is passed on, at most converted and cleaned.",
  value: "A value is computed from it.",
  join: "A reference matches rows by it.",
  filter: "It decides which rows are taken.",
  group: "Rows are grouped by it.",
  unnest: "Each of its elements becomes a row.",
  dedupe: "It decides which rows are duplicates, or which of them is kept.",
  grain: "It is part of what tells one row from another.",
  history: "A change of it opens a new version.",
  time: "It is the time by which rows are loaded, or counted in periods.",
  unit: "It holds the unit of a number.",
  rule: "A rule tests it.",
  quarantine: "It decides which rows are moved to quarantine.",
  sql: "A query or a statement reads it, for instance to join, filter or sort.",
  storage: "An index, a partition or a property names it.",
  listed: "The generated SQL lists it in passing. That SQL changes, and no value does.",
  read: "The rows of the table are read.",
};

const explained = (word, meaning) => [word, meaning && html("small", {}, " ", meaning)];

// The meanings of those words that a page uses.
function legend(meanings, used) {
  const pairs = Object.entries(meanings).filter(([word]) => used.includes(word));
  return pairs.length > 0 && fill(terms(pairs), { class: "legend" }, []);
}
