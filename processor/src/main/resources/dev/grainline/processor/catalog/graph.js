// Draws lineage. A node is {name, layer, note, href, parents}.

const MOST_NODES = 80;
// dagre's time grows steeply with the number of ranks that all arrows cross together.
const MOST_CROSSED_RANKS = 400;

const tableNode = (table) => ({
  name: table.name,
  layer: table.layer,
  note: kindInWords(table),
  href: address("model", table.name),
  parents: table.parents,
});

function drawNode(node, hue, chosen, edges) {
  const box = { x: node.x - node.width / 2, y: node.y - NODE_HEIGHT / 2, rx: 6 };
  const link = svg(
    "a",
    { href: node.href, class: node.name === chosen ? "node current" : "node", style: `--hue:${hue}` },
    svg("rect", { ...box, width: node.width, height: NODE_HEIGHT }),
    svg("text", { x: node.x, y: node.y - 2 }, node.name),
    svg("text", { x: node.x, y: node.y + 12, class: "note" }, node.note),
  );
  const own = edges.filter((edge) => edge.from === node || edge.to === node);
  for (const [event, lit] of Object.entries({ mouseenter: 1, focus: 1, mouseleave: 0, blur: 0 })) {
    link.addEventListener(event, () => own.forEach((edge) => edge.path.classList.toggle("lit", lit)));
  }
  return link;
}

function drawBand({ members, left, right, hue }, top, height) {
  const names = [...new Set(members.map((node) => node.layer))];
  const fits = names.length === 1 || textWidth(names.join(", "), 15) < right - left;
  return [
    svg("rect", { x: left, y: top, width: right - left, height, class: "band", style: `--hue:${hue}` }),
    svg(
      "text",
      { x: (left + right) / 2, y: top + 22, class: "heading" },
      fits ? names.join(", ") : count(names.length, "layer"),
    ),
  ];
}

const tooDense = () => html("p", { class: "faint" }, "There are too many tables or arrows to draw.");

// Null if the picture would be too large to lay out or to read.
function drawGraph(nodes, chosen) {
  if (nodes.length === 0 || nodes.length > MOST_NODES) {
    return null;
  }
  const bands = arrangeInBands(nodes);
  if (crossedRanks(nodes) <= MOST_CROSSED_RANKS) {
    return drawBands(nodes, bands, chosen);
  }
  withoutShortcuts(nodes);
  const note = "Arrows that a longer way implies are left out. Each table's page lists all it reads.";
  return crossedRanks(nodes) <= MOST_CROSSED_RANKS
    ? [drawBands(nodes, bands, chosen), html("p", { class: "faint" }, note)]
    : null;
}

function drawBands(nodes, bands, chosen) {
  const widths = rankWidths(nodes);
  const edges = layOut(nodes, widths);
  for (const edge of edges) {
    const d = edgePath(edge, widths);
    edge.path = svg("path", { d, class: "edge", "marker-end": "url(#arrow)" });
  }
  for (const band of bands) {
    band.left = Math.min(...band.members.map((node) => node.x - node.width / 2)) - RANK_GAP / 2 + 2;
    band.right = Math.max(...band.members.map((node) => node.x + node.width / 2)) + RANK_GAP / 2 - 2;
  }
  const levels = [...nodes, ...edges.flatMap((edge) => edge.points)].map((point) => point.y);
  const top = Math.min(...levels) - NODE_HEIGHT / 2 - 36;
  const height = Math.max(...levels) + NODE_HEIGHT / 2 + 14 - top;
  const width = bands.at(-1).right - bands[0].left;
  const arrow = { id: "arrow", viewBox: "0 -4 8 8", refX: 8, orient: "auto" };
  const picture = svg(
    "svg",
    {
      viewBox: `${bands[0].left} ${top} ${width} ${height}`,
      // It shrinks to fit only while its text stays readable; beyond that it scrolls.
      style: `min-width:${width * 0.75}px`,
    },
    svg(
      "marker",
      { ...arrow, markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 8 },
      svg("path", { d: "M0,-4L8,0L0,4" }),
    ),
    bands.map((band) => drawBand(band, top, height)),
    edges.map((edge) => edge.path),
    bands.map((band) => band.members.map((node) => drawNode(node, band.hue, chosen, edges))),
  );
  return html("div", { class: "graph", style: `max-width:${width * 1.15}px` }, picture);
}
