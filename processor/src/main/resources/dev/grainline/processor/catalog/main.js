// The side bar with its search, and the page that the address names.

const main = document.querySelector("main");
const search = document.getElementById("search");
const results = document.getElementById("results");

const columnText = (column) =>
  [column.name, column.component, column.description].join("\n").toLowerCase();

const searchable = contents.tables.map((table) => {
  const name = table.name.toLowerCase();
  const about = [name, table.description, ...Object.values(table.details)].join("\n").toLowerCase();
  return { table, texts: [name, about, [about, ...table.columns.map(columnText)].join("\n")] };
});

// Tables that hold every word: first by name, then by description, then by their columns.
function matches(words) {
  return searchable
    .map(({ table, texts }) => ({
      table,
      rank: texts.findIndex((text) => words.every((word) => text.includes(word))),
    }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.table.name.length - b.table.name.length)
    .map(({ table, rank }) => {
      const score = (column) => words.filter((word) => columnText(column).includes(word)).length;
      const column = rank === 2 && table.columns.reduce((a, b) => (score(b) > score(a) ? b : a));
      return column
        ? html(
            "a",
            { href: address("model", table.name, column.name) },
            table.name,
            html("small", {}, column.name),
          )
        : tableLink(table.name);
    });
}

function listTables() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length > 0) {
    const isFound = ({ name, description }) =>
      words.every((word) => `${name}\n${description}`.toLowerCase().includes(word));
    const found = contents.metrics.filter(isFound).map((metric) => metricLink(metric.name));
    const links = [...matches(words), ...found];
    show(results, html("h2", {}, count(links.length, "result")), links);
  } else {
    const group = (layer) =>
      html(
        "details",
        tables.size <= MOST_NODES ? { open: "" } : {},
        html("summary", {}, layer.name, html("span", {}, `${layer.tables.length}`)),
        layer.tables.map((table) => tableLink(table.name)),
      );
    show(results, layersInOrder.map(group));
  }
  markCurrent();
}

function markCurrent() {
  const model = (hash) => hash.split("/").slice(0, 3).join("/");
  results.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const links = [...results.querySelectorAll("a")];
  const current = links.find((link) => model(link.hash) === model(location.hash));
  if (current) {
    current.setAttribute("aria-current", "page");
    current.closest("details")?.setAttribute("open", "");
    current.scrollIntoView({ block: "nearest" });
  }
}

function addressedParts() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return ["malformed"];
  }
}

function addressedPage() {
  const [kind, name, column] = addressedParts();
  if (!kind) {
    return projectPage();
  }
  if (kind === "dimensions") {
    return dimensionsPage();
  }
  if (kind === "model" && tables.has(name)) {
    return modelPage(tables.get(name), column);
  }
  if (kind === "metrics") {
    return metricsPage();
  }
  if (kind === "metric" && metrics.has(name)) {
    return metricPage(metrics.get(name));
  }
  if (kind === "layer" && layers.has(name)) {
    return layerPage(layers.get(name));
  }
  return [
    html("h1", {}, "Not in this catalog"),
    html("p", {}, "It may have been renamed or removed. Try the search."),
  ];
}

function showPage() {
  show(main, addressedPage());
  document.title = `${main.querySelector("h1").textContent} · ${contents.project}`;
  main.querySelector(".node.chosen")?.scrollIntoView({ block: "center", inline: "center" });
  main.scrollTo(0, 0);
  main.querySelector("tr.chosen")?.scrollIntoView({ block: "center" });
  markCurrent();
}

document.getElementById("project").textContent = contents.project;
document.getElementById("dialect").textContent = contents.dialect;
search.addEventListener("input", listTables);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    results.querySelector("a")?.click();
  }
});
addEventListener("hashchange", showPage);
listTables();
showPage();
