// The table of a model's columns.

const columnSpot = (table, column) => spotOf("column", table.name, column.name);

function ownDescription({ kind, owner, name }) {
  return (kind === "metric" ? metrics.get(name) : columnOf(tables.get(owner), name))?.description;
}

// A column that is only passed on means what it meant before.
function description(spot) {
  const copied = (at) =>
    at.takes.filter((way) => way.manner === "copy" && !way.field).map((way) => way.spot);
  const source = [spot, ...reach(spot, copied).keys()].find(ownDescription);
  return source && [ownDescription(source), source !== spot && [" (from ", spotLink(source), ")"]];
}

function sourcesCell(spot) {
  const first = intakeItems(origins(spot)).map((item) => html("small", {}, "origin: ", item));
  return [folded(intakeItems(spot.takes.filter(isValue)), "column"), folded(first, "origin")];
}

// The many dimensions that one column can give are left to the page of all its uses.
function usersCell(spot) {
  if (spot.users.size === 0) {
    return html("span", { class: "faint" }, "nothing");
  }
  const direct = [...spot.users].filter(([user]) => user.kind !== "dimension");
  const item = ([user, ways]) => [spotLink(user, shortLabel(user, spot.owner)), mannerNote(ways)];
  return [
    folded(direct.map(item), "direct use"),
    html("a", { href: address("uses", spot.owner, spot.name), class: "all-uses" }, "What if it goes?"),
  ];
}

function shortLabel(spot, table) {
  const own = { rows: "this table's rows", rule: `rule ${spot.name}`, setting: spot.name };
  return (spot.owner === table && own[spot.kind]) || spot.label;
}

function columnRow(table, column) {
  const spot = columnSpot(table, column);
  const name = html("code", { title: column.component }, column.name);
  const fieldLink = (field) => html("a", { href: address("uses", table.name, column.name, field) }, field);
  return row(
    [
      html("a", { href: address("model", table.name, column.name) }, name),
      table.grain.includes(column.name) && [" ", badge("grain")],
      html("div", { class: "prose faint" }, description(spot)),
    ],
    [
      html("code", {}, column.sqlType),
      html("small", { class: "type" }, column.type),
      folded(column.fields.map(fieldLink), "field"),
    ],
    sourcesCell(spot),
    usersCell(spot),
  );
}

function columnsSection(table, chosen) {
  const line = (column) => chosenIf(column.name === chosen, columnRow(table, column));
  const ways = table.columns.flatMap((column) =>
    [...columnSpot(table, column).users].flatMap(([user, all]) => (user.kind === "dimension" ? [] : all)),
  );
  return section(
    "columns",
    "Columns",
    grid(["Column", "Type", "From", "Used by"], table.columns.map(line)),
    legend(MANNERS, ways.filter((way) => !isValue(way)).map((way) => way.manner)),
  );
}
