// The list of metrics, and the page of each.

const metrics = new Map(contents.metrics.map((metric) => [metric.name, metric]));
const metricLink = (name) => html("a", { href: address("metric", name) }, name);

function metricsPage() {
  const line = (metric) =>
    row(metricLink(metric.name), html("code", {}, metric.definition), metric.description);
  return [
    html("h1", {}, "Metrics"),
    metrics.size === 0
      ? html("p", {}, "No record of this project has @Metrics.")
      : grid(["Metric", "Definition", "Description"], contents.metrics.map(line)),
  ];
}

function metricPage(metric) {
  const parts = [...reach(metric.name, (name) => metrics.get(name).operands).keys()];
  const columns = [metric.name, ...parts].flatMap((name) => metrics.get(name).from);
  const users = contents.metrics.filter((other) => other.operands.includes(metric.name));
  const lineage = {
    "Computed from": metric.operands.map(metricLink),
    Reads: distinctPlaces(columns).map(columnLink),
    "Used by": users.map((other) => metricLink(other.name)),
    "Stored in": metric.storedIn.map(columnLink),
  };
  return [
    html("h1", {}, metric.name),
    html("p", { id: "description", class: "prose" }, metric.description),
    terms([
      ["Definition", html("code", {}, metric.definition)],
      ["Type", metric.type],
      ...Object.entries(metric.details),
    ]),
    section(
      "lineage",
      "Lineage",
      terms(
        Object.entries(lineage)
          .filter(([, links]) => links.length > 0)
          .map(([term, links]) => [term, commas(links)]),
      ),
    ),
    section(
      "dimensions",
      "Dimensions",
      commas(contents.dimensions[metric.dimensions].map((name) => html("code", {}, name))),
    ),
  ];
}
