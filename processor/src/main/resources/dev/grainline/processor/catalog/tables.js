// The project's tables, and the ways from one to another.

const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;
const contents = JSON.parse(document.getElementById("contents").textContent);
contents.tables.sort((a, b) => inNaturalOrder(a.name, b.name));
const tables = new Map(contents.tables.map((table) => [table.name, table]));
const layers = new Map();

for (const table of contents.tables) {
  Object.assign(table, { readBy: [], referredBy: [] });
  table.parents = table.reads.filter((name) => name !== table.name && tables.has(name));
  if (!layers.has(table.layer)) {
    layers.set(table.layer, { name: table.layer, tables: [], parents: new Set() });
  }
  layers.get(table.layer).tables.push(table);
}

for (const table of contents.tables) {
  for (const parent of table.parents.map((name) => tables.get(name))) {
    parent.readBy.push(table.name);
    if (parent.layer !== table.layer) {
      layers.get(table.layer).parents.add(parent.layer);
    }
  }
  for (const target of new Set(table.references.map((reference) => reference.target))) {
    tables.get(target).referredBy.push(table.name);
  }
}

// The longest way to each name from one without parents. An edge that closes a cycle is ignored.
function depths(names, parentsOf) {
  const known = new Map();
  const depth = (name) => {
    if (!known.has(name)) {
      known.set(name, -1);
      known.set(name, 1 + Math.max(-1, ...[...parentsOf(name)].map(depth)));
    }
    return known.get(name);
  };
  names.forEach(depth);
  return known;
}

const tableDepths = depths([...tables.keys()], (name) => tables.get(name).parents);
const firstDepth = (name) =>
  Math.min(...layers.get(name).tables.map((table) => tableDepths.get(table.name)));
const layersRead = (name) => [...layers.get(name).parents];

// Of two layers that read each other, the one that starts nearer to the inputs comes first.
const layerDepths = depths([...layers.keys()], (name) =>
  layersRead(name).filter(
    (parent) => firstDepth(parent) <= firstDepth(name) || !reach(parent, layersRead).has(name),
  ),
);
const layersInOrder = [...layers.values()].sort(
  (a, b) => layerDepths.get(a.name) - layerDepths.get(b.name),
);

// All that steps lead to from the start, without it, with the number of steps; nearest first.
function reach(start, step) {
  const distances = new Map([[start, 0]]);
  for (const [at, distance] of distances) {
    for (const next of step(at)) {
      if (!distances.has(next)) {
        distances.set(next, distance + 1);
      }
    }
  }
  distances.delete(start);
  return distances;
}

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.set(key, groups.get(key) ?? []).get(key).push(item);
  }
  return groups;
}

const columnOf = (table, name) => table?.columns.find((column) => column.name === name);

const tableLink = (name) =>
  tables.has(name) ? html("a", { href: address("model", name) }, name) : name;
