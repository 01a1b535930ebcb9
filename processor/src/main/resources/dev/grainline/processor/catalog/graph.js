// Draws lineage from left to right, one band per layer. dagre orders the nodes and routes the edges.
// A node is {name, layer, note, href, parents}.

const NODE_HEIGHT = 40;
const RANK_GAP = 72;
const HUES = [28, 210, 140, 280, 350, 180];

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

const tableNode = (table) => ({
  name: table.name,
  layer: table.layer,
  note: kindInWords(table),
  href: address("model", table.name),
  parents: table.parents,
});

// Layers that lie equally deep share a band; each band starts where the one before it ends.
function arrangeInBands(nodes) {
  const bands = [];
  let first = 0;
  for (const depth of new Set(layersInOrder.map((layer) => layerDepths.get(layer.name)))) {
    const members = nodes.filter((node) => layerDepths.get(node.layer) === depth);
    const byName = new Map(members.map((node) => [node.name, node]));
    const within = depths([...byName.keys()], (name) =>
      byName.get(name).parents.filter((parent) => byName.has(parent)),
    );
    if (members.length > 0) {
      members.forEach((node) => (node.rank = first + within.get(node.name)));
      first += 1 + Math.max(...within.values());
      bands.push({ members, hue: HUES[depth % HUES.length] });
    }
  }
  return bands;
}

// The nodes of one rank are equally wide.
function rankWidths(nodes) {
  const widths = [];
  for (const { rank, name, note } of nodes) {
    const needed = 26 + Math.max(textWidth(name, 13), textWidth(note, 10.5));
    widths[rank] = Math.max(widths[rank] ?? 110, needed);
  }
  return widths;
}

// Sets x, y and width of each node. dagre takes no ranks, so each edge's length spells them out.
function layOut(nodes, widths) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", ranksep: RANK_GAP, nodesep: 14, edgesep: 8 });
  const ids = new Map(nodes.map((node, i) => [node.name, i]));
  const edges = [];
  graph.setNode("root", { width: 0, height: 0 });
  nodes.forEach((node, id) => {
    graph.setNode(id, Object.assign(node, { width: widths[node.rank], height: NODE_HEIGHT }));
    const parents = node.parents.filter((name) => ids.has(name)).map((name) => nodes[ids.get(name)]);
    for (const parent of parents) {
      const edge = { from: parent, to: node, minlen: Math.abs(node.rank - parent.rank) };
      const [left, right] = parent.rank < node.rank ? [parent, node] : [node, parent];
      graph.setEdge(ids.get(left.name), ids.get(right.name), edge, `edge${edges.length}`);
      edges.push(edge);
    }
    if (!parents.some((parent) => parent.rank < node.rank)) {
      graph.setEdge("root", id, { minlen: node.rank + 1 });
    }
  });
  dagre.layout(graph);
  return edges;
}

// Runs level within a rank and bends only between ranks, so it passes behind no node.
function edgePath(edge, widths) {
  const forward = edge.from.rank < edge.to.rank;
  const [left, right] = forward ? [edge.from, edge.to] : [edge.to, edge.from];
  const passed = edge.points.slice(1, -1).filter((point, i) => i % 2 === 1);
  const stops = [left, ...passed, right].map((point, i) => {
    const half = widths[left.rank + i] / 2;
    return [point.x - half, point.x + half].map((x) => ({ x, y: point.y }));
  });
  stops[0].shift();
  // The last stretch is level, for the arrowhead.
  stops.at(-1)[1].x = stops.at(-1)[0].x;
  stops.at(-1)[0].x -= 8;
  const points = forward ? stops.flat() : stops.flat().reverse();
  const steps = points.slice(1).map((point, i) => {
    const middle = (points[i].x + point.x) / 2;
    return `C${middle},${points[i].y} ${middle},${point.y} ${point.x},${point.y}`;
  });
  return `M${points[0].x},${points[0].y}${steps.join("")}`;
}

function drawNode(node, hue, chosen, edges) {
  const box = { x: node.x - node.width / 2, y: node.y - NODE_HEIGHT / 2, rx: 6 };
  const link = svg(
    "a",
    { href: node.href, class: node.name === chosen ? "node chosen" : "node", style: `--hue:${hue}` },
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

function drawGraph(nodes, chosen) {
  const bands = arrangeInBands(nodes);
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
