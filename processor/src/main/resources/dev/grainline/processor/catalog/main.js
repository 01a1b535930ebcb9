// Shows the page that the address names.

function addressedParts() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return ["malformed"];
  }
}

function usesPage(table, name, field) {
  const column = columnOf(table, name);
  return column && (!field || column.fields.includes(field))
    ? impactPage(table, column, field)
    : modelPage(table, { column: [name, field].filter(Boolean).join(".") });
}

const missingPage = () => [
  html("h1", {}, "Not in this catalog"),
  html("p", {}, "It may have been renamed or removed. Try the search."),
];

function addressedPage() {
  const [kind, name, part, field] = addressedParts();
  const table = tables.get(name);
  const pages = new Map([
    ["", projectPage],
    ["dimensions", dimensionsPage],
    ["metrics", metricsPage],
    ["metric", () => metrics.has(name) && metricPage(metrics.get(name))],
    ["layer", () => layers.has(name) && layerPage(layers.get(name))],
    ["model", () => table && modelPage(table, { column: part })],
    ["rule", () => table && modelPage(table, { rule: part })],
    ["file", () => table && modelPage(table, { file: part })],
    ["uses", () => table && usesPage(table, part, field)],
  ]);
  return pages.get(kind ?? "")?.() || missingPage();
}

function showPage() {
  show(main, addressedPage());
  document.title = `${main.querySelector("h1").textContent} · ${contents.project}`;
  markCurrent();
  enterPage();
}

addEventListener("hashchange", () => {
  leavePage();
  showPage();
});
fillSidebar();
showPage();
