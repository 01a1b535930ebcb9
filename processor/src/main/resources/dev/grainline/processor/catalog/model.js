// The page of one model.

const NEIGHBOURS_EACH_WAY = 10;

function grainOf(table) {
  if (table.grain.length === 0 && ["none", "upstream"].includes(table.grainStatus)) {
    return table.details["Why no grain"] ? "none, so rows may repeat" : "not declared";
  }
  const versioned = table.history && ", per version";
  return [table.grain.join(", ") || "a single row", versioned, " ", badge(table.grainStatus)];
}

function summary(table) {
  const declared = table.grain.length > 0 || table.grainStatus === "proved";
  const versions = table.history && " That holds for the rows of each load.";
  const detail = ([term, text]) => [term, explained(text, term === "SQL checked" && SQL_CHECKED[text])];
  return terms([
    ["Grain", explained(grainOf(table), declared && [GRAIN_STATUS[table.grainStatus], versions])],
    ["Kind", explained(...kindOf(table))],
    ["Layer", html("a", { href: address("layer", table.layer) }, table.layer)],
    ...Object.entries(table.details).map(detail),
  ]);
}

function lineageSection(table) {
  const ways = ["parents", "readBy"].map((way) => [
    ...reach(table.name, (name) => tables.get(name)[way]).keys(),
  ]);
  // One side has the room that the other does not need.
  const room = (other) => Math.max(NEIGHBOURS_EACH_WAY, 2 * NEIGHBOURS_EACH_WAY - other.length);
  const shown = new Set([table.name, ...ways.flatMap((names, i) => names.slice(0, room(ways[1 - i])))]);
  const neighbours = {
    Reads: table.reads,
    "Read by": table.readBy,
    "Referred to by": table.referredBy,
    "Not drawn": ways.flat().filter((name) => !shown.has(name)),
  };
  return section(
    "lineage",
    "Lineage",
    drawGraph([...shown].map((name) => tableNode(tables.get(name))), table.name) || tooDense(),
    terms(
      Object.entries(neighbours)
        .filter(([, names]) => names.length > 0)
        .map(([term, names]) => [term, folded(names.map(tableLink), "table")]),
    ),
  );
}

function assertionsSection(table, chosen) {
  const line = ({ name, claim, sql, onFail }) =>
    chosenIf(name === chosen, row(html("code", {}, name), [claim, sql && sqlBlock(sql)], badge(onFail)));
  return section(
    "assertions",
    "Assertions",
    grid(["Rule", "Asserts", "On failure"], table.assertions.map(line)),
    legend(ON_FAIL, table.assertions.map((assertion) => assertion.onFail)),
  );
}

function referencesSection(table) {
  const line = ({ name, columns, target, version }) =>
    row(name, columns.join(", "), tableLink(target), version);
  const headings = ["Name", "Columns", "Target", "Version"];
  return section("references", "References", grid(headings, table.references.map(line)));
}

function sqlSection(table, chosen) {
  const block = ({ path, sql }, i) =>
    html(
      "details",
      i === 0 || path === chosen ? { open: "" } : {},
      chosenIf(path === chosen, html("summary", {}, path)),
      sqlBlock(sql),
    );
  return section("sql", "SQL", table.files.map(block));
}

// The address can choose a column, a rule or a file.
function modelPage(table, chosen) {
  const names = {
    column: table.columns.map((column) => column.name),
    rule: table.assertions.map((assertion) => assertion.name),
    file: table.files.map((file) => file.path),
  };
  const gone = Object.entries(chosen).filter(([part, name]) => name && !names[part].includes(name));
  return [
    html("h1", {}, table.name),
    gone.map(([part, name]) => notice(`It has no ${part} "${name}". That may have been renamed or removed.`)),
    html("p", { id: "description", class: "prose" }, table.description),
    summary(table),
    lineageSection(table),
    columnsSection(table, chosen.column),
    table.assertions.length > 0 && assertionsSection(table, chosen.rule),
    table.references.length > 0 && referencesSection(table),
    table.files.length > 0 && sqlSection(table, chosen.file),
  ];
}
