// The page of one model.

const NEIGHBOURS_EACH_WAY = 10;

const GRAIN_STATUS = {
  proved: "The compiler proved that no two rows share it.",
  audited: "An audit checks on each run that no two rows share it.",
  upstream: "Its own project answers for it.",
  none: "Nothing checks it.",
};

function grainOf(table) {
  if (table.grain.length === 0 && ["none", "upstream"].includes(table.grainStatus)) {
    return "not declared";
  }
  const versioned = table.history && ", per version";
  return [table.grain.join(", ") || "a single row", versioned, " ", badge(table.grainStatus)];
}

function summary(table) {
  const declared = table.grain.length > 0 || table.grainStatus === "proved";
  return terms([
    ["Grain", [grainOf(table), declared && html("small", {}, " ", GRAIN_STATUS[table.grainStatus])]],
    ["Kind", kindInWords(table)],
    ["Layer", html("a", { href: address("layer", table.layer) }, table.layer)],
    ...Object.entries(table.details),
  ]);
}

// A long list is folded, so that a dimension with hundreds of readers keeps a short page.
function folded(links, noun) {
  const list = links.map((link) => html("div", {}, link));
  return links.length > 5
    ? html("details", {}, html("summary", {}, count(links.length, noun)), list)
    : list;
}

function lineageSection(table) {
  const ways = ["parents", "readBy"].map((way) => [
    ...reach(table.name, (name) => tables.get(name)[way]).keys(),
  ]);
  const near = [table.name, ...ways.flatMap((names) => names.slice(0, NEIGHBOURS_EACH_WAY))];
  const shown = [...new Set(near)];
  const hidden = new Set([table.name, ...ways.flat()]).size - shown.length;
  const neighbours = { Reads: table.reads, "Read by": table.readBy, "Referred to by": table.referredBy };
  return section(
    "lineage",
    "Lineage",
    drawGraph(shown.map((name) => tableNode(tables.get(name))), table.name),
    hidden > 0 && html("p", { class: "faint" }, `Not drawn: ${count(hidden, "more table")}.`),
    terms(
      Object.entries(neighbours)
        .filter(([, names]) => names.length > 0)
        .map(([term, names]) => [term, folded(names.map(tableLink), "table")]),
    ),
  );
}

// The columns that a column's lineage ends at, other than those that it reads itself.
function origins(column) {
  const between = reach(column, (at) => at.from.map(columnAt).filter(Boolean));
  const ends = [...between.keys()]
    .flatMap((at) => at.from)
    .filter((place) => !columnAt(place)?.from.length);
  return distinctPlaces(ends);
}

function columnRow(table, column, chosen) {
  const first = origins(column).map((place) => html("small", {}, "origin: ", columnLink(place)));
  const line = row(
    [
      html("code", { title: column.component }, column.name),
      table.grain.includes(column.name) && [" ", badge("grain")],
      html("div", { class: "prose faint" }, column.description),
    ],
    [html("code", {}, column.sqlType), html("small", { class: "type" }, column.type)],
    [folded(column.from.map(columnLink), "column"), folded(first, "origin")],
    folded(column.feeds.map(columnLink), "column"),
  );
  line.classList.toggle("chosen", column.name === chosen);
  return line;
}

const assertionRow = ({ name, claim, sql, onFail }) =>
  row(html("code", {}, name), [claim, sql && sqlBlock(sql)], badge(onFail));

const referenceRow = ({ name, columns, target, version }) =>
  row(name, columns.join(", "), tableLink(target), version);

const fileBlock = ({ path, sql }, i) =>
  html("details", i === 0 ? { open: "" } : {}, html("summary", {}, path), sqlBlock(sql));

function modelPage(table, chosenColumn) {
  const listing = (heading, headings, rows) =>
    rows.length > 0 && section(heading.toLowerCase(), heading, grid(headings, rows));
  return [
    html("h1", {}, table.name),
    html("p", { id: "description", class: "prose" }, table.description),
    summary(table),
    lineageSection(table),
    listing(
      "Columns",
      ["Column", "Type", "From", "Feeds"],
      table.columns.map((column) => columnRow(table, column, chosenColumn)),
    ),
    listing("Assertions", ["Rule", "Asserts", "On failure"], table.assertions.map(assertionRow)),
    listing(
      "References",
      ["Name", "Columns", "Target", "Version"],
      table.references.map(referenceRow),
    ),
    table.files.length > 0 && section("sql", "SQL", table.files.map(fileBlock)),
  ];
}
