// The page of shared dimensions.

const MOST_FACTS = 200;
const MOST_DIMENSIONS = 30;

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
  const marks = "A row refers to a column: ● directly, ○ through another reference.";
  return [heading, html("p", { class: "faint" }, marks), filters, holder];
}
