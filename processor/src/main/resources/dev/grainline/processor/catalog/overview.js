// The pages about many models: the whole project, one layer, and the shared dimensions.

const MOST_NODES = 80;
const MOST_READ = 15;
const MOST_FACTS = 200;
const MOST_DIMENSIONS = 30;

const tableList = (list) =>
  grid(
    ["Table", "Kind", "Grain", "Description"],
    list.map((table) =>
      row(tableLink(table.name), kindInWords(table), grainOf(table), table.description),
    ),
  );

const layerNode = (layer) => ({
  name: layer.name,
  layer: layer.name,
  note: count(layer.tables.length, "table"),
  href: address("layer", layer.name),
  parents: [...layer.parents],
});

function figures() {
  const total = (measure) => contents.tables.reduce((sum, table) => sum + measure(table), 0);
  const figure = ([label, n]) => html("div", {}, html("strong", {}, n.toLocaleString("en")), label);
  const all = {
    tables: tables.size,
    columns: total((table) => table.columns.length),
    "grains proved": total((table) => table.grainStatus === "proved"),
    "grains audited": total((table) => table.grainStatus === "audited"),
    assertions: total((table) => table.assertions.length),
  };
  return html("div", { id: "figures" }, Object.entries(all).map(figure));
}

function mostRead() {
  const first = [...contents.tables].sort((a, b) => b.readBy.length - a.readBy.length);
  const line = (table) =>
    row(tableLink(table.name), count(table.readBy.length, "table"), grainOf(table), table.description);
  const rows = first.slice(0, MOST_READ).map(line);
  return section("most-read", "Most read", grid(["Table", "Read by", "Grain", "Description"], rows));
}

function projectPage() {
  const small = tables.size <= MOST_NODES;
  const all = layersInOrder.flatMap((layer) => layer.tables);
  return [
    html("h1", {}, "Lineage"),
    figures(),
    !small && html("p", { class: "faint" }, "Open a layer, or a table for its own lineage."),
    drawGraph(small ? all.map(tableNode) : layersInOrder.map(layerNode)),
    small ? section("tables", "Tables", tableList(all)) : mostRead(),
  ];
}

function layerPage(layer) {
  const withParents = new Set(layer.tables.flatMap((table) => [...table.parents, table.name]));
  return [
    html("h1", {}, layer.name),
    html("p", { class: "faint" }, `${count(layer.tables.length, "table")}.`),
    withParents.size <= MOST_NODES &&
      drawGraph([...withParents].map((name) => tableNode(tables.get(name)))),
    section("tables", "Tables", tableList(layer.tables)),
  ];
}

const targets = (name) => tables.get(name).references.map((reference) => reference.target);

// For each table with references, the number of references between it and each of its dimensions.
function factsAndDimensions() {
  return contents.tables
    .filter((table) => table.references.length > 0)
    .map(({ name }) => ({
      name,
      steps: new Map([...reach(name, targets), ...targets(name).map((target) => [target, 1])]),
    }));
}

function matrix(allFacts, factText, dimensionText) {
  const has = (name, text) => name.toLowerCase().includes(text.trim().toLowerCase());
  const named = allFacts.filter((fact) => has(fact.name, factText));
  const uses = new Map();
  for (const name of named.flatMap((fact) => [...fact.steps.keys()])) {
    uses.set(name, 1 + (uses.get(name) ?? 0));
  }
  const matching = [...uses.keys()].filter((name) => has(name, dimensionText));
  const dimensions = matching.sort((a, b) => uses.get(b) - uses.get(a)).slice(0, MOST_DIMENSIONS);
  const facts = named.filter((fact) => matching.some((name) => fact.steps.has(name)));
  if (facts.length === 0) {
    return html("p", {}, "Nothing matches.");
  }
  const cell = (steps) => html("td", {}, steps && (steps === 1 ? "●" : "○"));
  const line = (fact) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, tableLink(fact.name)),
      dimensions.map((name) => cell(fact.steps.get(name))),
    );
  const shown = facts.slice(0, MOST_FACTS);
  return [
    (shown.length < facts.length || dimensions.length < matching.length) &&
      html(
        "p",
        { class: "faint" },
        `Showing ${shown.length} of ${count(facts.length, "fact")} and ${dimensions.length} of`,
        ` ${count(matching.length, "dimension")}. Filter to see the others.`,
      ),
    fill(grid(["", ...dimensions.map(tableLink)], shown.map(line)), { class: "matrix" }, []),
  ];
}

function dimensionsPage() {
  const heading = html("h1", {}, "Shared dimensions");
  const facts = factsAndDimensions();
  if (facts.length === 0) {
    return [heading, html("p", {}, "No record of this project has a @References.")];
  }
  const holder = html("div", { id: "matrix" });
  const filters = ["facts", "dimensions"].map((id) =>
    html("input", { id, type: "search", placeholder: `Filter ${id}`, "aria-label": `Filter ${id}` }),
  );
  const update = () => show(holder, matrix(facts, ...filters.map((filter) => filter.value)));
  filters.forEach((filter) => filter.addEventListener("input", update));
  update();
  const legend = "A row refers to a column: ● directly, ○ through another reference.";
  return [heading, html("p", { class: "faint" }, legend), filters, holder];
}
