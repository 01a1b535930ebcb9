// The pages about many models: the whole project, and one layer.

const MOST_READ = 15;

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
  const ofTables = small && drawGraph(all.map(tableNode));
  return [
    html("h1", {}, "Lineage"),
    figures(),
    !ofTables && html("p", { class: "faint" }, "Open a layer, or a table for its own lineage."),
    ofTables || drawGraph(layersInOrder.map(layerNode)) || layerList(),
    small ? section("tables", "Tables", tableList(all)) : mostRead(),
  ];
}

const layerList = () =>
  html("p", {}, commas(layersInOrder.map(layerNode).map(({ name, href }) => html("a", { href }, name))));

function layerPage(layer) {
  const withParents = new Set(layer.tables.flatMap((table) => [...table.parents, table.name]));
  return [
    html("h1", {}, layer.name),
    html("p", { class: "faint" }, `${count(layer.tables.length, "table")}.`),
    drawGraph([...withParents].map((name) => tableNode(tables.get(name)))) || tooDense(),
    section("tables", "Tables", tableList(layer.tables)),
  ];
}
