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
  const spot = spotOf("metric", "", metric.name);
  const operands = (at) => at.takes.map((intake) => intake.spot).filter(({ kind }) => kind === "metric");
  const intakes = [spot, ...reach(spot, operands).keys()].flatMap((at) => at.takes);
  const users = (kind) => [...spot.users.keys()].filter((user) => user.kind === kind);
  const links = (all) => all.map((each) => spotLink(each, each.kind === "metric" ? each.name : each.label));
  const lineage = {
    "Computed from": links(operands(spot)),
    Reads: intakeItems(intakes.filter((intake) => intake.spot.kind === "column")),
    "Used by": links([...users("metric"), ...users("query")]),
    "Stored in": links(users("column")),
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
          .filter(([, items]) => items.length > 0)
          .map(([term, items]) => [term, items.map((item) => html("div", {}, item))]),
      ),
      legend(MANNERS, intakes.filter((way) => !isValue(way) && way.spot.kind === "column").map((way) => way.manner)),
    ),
    section(
      "dimensions",
      "Dimensions",
      commas(contents.dimensions[metric.dimensions].map((name) => html("code", {}, name))),
    ),
  ];
}
