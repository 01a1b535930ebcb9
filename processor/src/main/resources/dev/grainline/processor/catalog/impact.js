// The page that says what breaks or changes if a column goes.

function consequenceRow({ spot, through, certain }) {
  return row(
    [spotLink(spot), !certain && [" ", badge("may use")]],
    through.map((way) => way.manner).filter((manner, i, all) => all.indexOf(manner) === i).join(", "),
    [...groupedBy(through, intakeLabel)].map(([label, ways]) => html("div", {}, spotLink(ways[0].spot, label))),
  );
}

function stepSection([steps, found]) {
  const heading = steps === 1 ? "Used directly by" : `${steps} steps away`;
  return section(`step-${steps}`, heading, grid(["User", "For", "Reads"], found.map(consequenceRow)));
}

function tally(found) {
  const owners = (kinds) => found.filter(({ spot }) => kinds.includes(spot.kind)).map(({ spot }) => spot.owner);
  const metricCount = owners(["metric"]).length;
  const tableCount = new Set(owners(["column", "rows", "rule", "setting"])).size;
  return `It has ${count(found.length, "use")}, in ${count(tableCount, "table")} and ${count(metricCount, "metric")}.`;
}

function impactPage(table, column, field) {
  const found = consequences(columnSpot(table, column), field);
  const name = [table.name, column.name, field].filter(Boolean).join(".");
  const manners = found.flatMap(({ through }) => through.map((way) => way.manner));
  return [
    html("h1", {}, `If ${name} goes`),
    html(
      "p",
      { id: "tally" },
      found.length > 0 ? tally(found) : "Nothing in this project uses it.",
      " Other projects, and programs that read the table, are not known here. ",
      html("a", { href: address("model", table.name, column.name) }, "Show the column."),
    ),
    [...groupedBy(found, ({ steps }) => steps)].map(stepSection),
    found.some(({ spot }) => spot.kind === "rows") &&
      html("p", { class: "faint" }, "Where the rows of a table change, any of its columns may."),
    found.some(({ certain }) => !certain) &&
      html("p", { class: "faint" }, badge("may use"), " The way leads through SQL whose columns the compiler cannot tell."),
    legend(MANNERS, manners),
  ];
}
