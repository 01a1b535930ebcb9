// Finds tables, columns, fields of JSON, files and metrics.

// An entry is found by its name and its text. Its table may supply some of the words, but not all.
function entry(href, table, name, text) {
  const label = [table, name].filter(Boolean).join(".").toLowerCase();
  const own = `${name}\n${text}`.toLowerCase();
  return { href, table, name, label, own, whole: `${label}\n${own}` };
}

function entriesOf(table) {
  const about = [table.description, ...Object.values(table.details)].join("\n");
  const ofColumn = ({ name, component, description, fields }) => [
    entry(address("model", table.name, name), table.name, name, `${component}\n${description}`),
    ...fields.map((field) => ({
      ...entry(address("uses", table.name, name, field), table.name, `${name}.${field}`, ""),
      own: field.toLowerCase(),
      within: `${table.name}.${name}`.toLowerCase(),
    })),
  ];
  const ofFile = ({ path }) => ({ ...entry(address("file", table.name, path), table.name, path, ""), isFile: true });
  return [
    entry(address("model", table.name), "", table.name, about),
    ...table.columns.flatMap(ofColumn),
    ...table.files.map(ofFile),
  ];
}

const entries = [
  ...contents.tables.flatMap(entriesOf),
  ...contents.metrics.map(({ name, description }) => ({
    ...entry(address("metric", name), "", name, description),
    note: "metric",
  })),
];

// Each generated file repeats the name of its table, so only what looks like a path finds one.
function isFound({ table, within = table.toLowerCase(), own, whole, isFile }, words) {
  return isFile
    ? holdsAll(own, words) && words.some((word) => /\/|\.sql/.test(word))
    : holdsAll(whole, words) && (holdsAll(own, words) || !holdsAll(within, words));
}

const holdsAll = (text, words) => words.every((word) => text.includes(word));

function rank({ table, name, label }, words) {
  const fromBest = [
    label === words.join("."),
    holdsAll(label, words) && !table,
    holdsAll(label, words) && words.includes(name.toLowerCase()),
    holdsAll(label, words),
    true,
  ];
  return fromBest.indexOf(true);
}

function search(words) {
  return entries
    .filter((found) => isFound(found, words))
    .map((found) => ({ ...found, rank: rank(found, words) }))
    .sort((a, b) => a.rank - b.rank || a.label.length - b.label.length);
}
