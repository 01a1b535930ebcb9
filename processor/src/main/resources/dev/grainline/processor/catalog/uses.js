// Who uses what. A spot is a column, the rows of a table, a rule, a setting, a metric, a dimension
// or a query. An intake is one way in which a spot uses another.

const spotKey = (kind, owner, name) => JSON.stringify([kind, kind === "metric" ? "" : owner, name]);
const spots = new Map();

for (const spot of contents.spots) {
  spot.users = new Map();
  spots.set(spotKey(spot.kind, spot.owner, spot.name), spot);
}
for (const user of contents.spots) {
  for (const intake of user.takes) {
    intake.spot = contents.spots[intake.spot];
    intake.spot.users.set(user, [...(intake.spot.users.get(user) ?? []), intake]);
  }
}

const spotOf = (kind, owner, name) =>
  spots.get(spotKey(kind, owner, name)) ?? { kind, owner, name, takes: [], users: new Map() };

const overlap = (a, b) => !a || !b || `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

function usersThrough(start, isFollowed) {
  const found = new Map([[start, { spot: start, steps: 0 }]]);
  for (const { spot, steps } of found.values()) {
    for (const [user, ways] of spot.users) {
      const through = ways.filter(isFollowed);
      if (through.length > 0 && !found.has(user)) {
        found.set(user, { spot: user, steps: steps + 1, through });
      }
    }
  }
  found.delete(start);
  return found;
}

// The same walk as that of `grainline uses`: all that uses the spot or its field, nearest first.
function consequences(gone, field) {
  const isTouched = (intake) => intake.spot !== gone || overlap(intake.field, field);
  const certain = usersThrough(gone, (intake) => isTouched(intake) && !intake.doubtful);
  const all = [...usersThrough(gone, isTouched).values()];
  return all.map((found) => ({ ...found, certain: certain.has(found.spot) }));
}

const isValue = (intake) => ["copy", "value"].includes(intake.manner);

const intakeLabel = ({ spot, field }) => (field ? `${spot.label}.${field}` : spot.label);

// The columns and fields at which a value starts, other than those that it reads itself.
function origins(spot) {
  const between = reach(spot, (at) => at.takes.filter(isValue).map((intake) => intake.spot));
  return [...between.keys()]
    .flatMap((at) => at.takes.filter(isValue))
    .filter((intake) => intake.spot.kind === "column" && !intake.spot.takes.some(isValue));
}

function spotAddress({ kind, owner, name }) {
  if (kind === "metric") {
    return address("metric", name);
  }
  const page = { column: ["model", owner, name], rule: ["rule", owner, name] }[kind];
  return tables.has(owner) && address(...(page ?? ["model", owner]));
}

function spotLink(spot, text = spot.label) {
  const href = spotAddress(spot);
  return href ? html("a", { href }, text) : text;
}

// One item for each thing that the intakes read, with the manners other than the plain ones.
function intakeItems(intakes) {
  return [...groupedBy(intakes, intakeLabel)].map(([label, ways]) => [
    spotLink(ways[0].spot, label),
    mannerNote(ways),
  ]);
}

function mannerNote(ways) {
  const manners = new Set(ways.filter((way) => !isValue(way)).map((way) => way.manner));
  const words = [...manners, ways.every((way) => way.doubtful) && "may use"].filter(Boolean);
  return words.length > 0 && html("small", {}, ` (${words.join(", ")})`);
}
