// Places nodes from left to right, one band per layer. dagre orders them and routes the edges.

const NODE_HEIGHT = 40;
const RANK_GAP = 72;
const HUES = [28, 210, 140, 280, 350, 180];

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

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

function crossedRanks(nodes) {
  const ranks = new Map(nodes.map((node) => [node.name, node.rank]));
  return nodes
    .flatMap((node) => node.parents.map((name) => Math.abs(node.rank - (ranks.get(name) ?? node.rank))))
    .reduce((sum, crossed) => sum + crossed, 0);
}

// Leaves out each arrow that a longer way through the other nodes implies.
function withoutShortcuts(nodes) {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const drawn = (name) => byName.get(name).parents.filter((parent) => byName.has(parent));
  const above = new Map(nodes.map(({ name }) => [name, reach(name, drawn)]));
  for (const node of nodes) {
    const parents = drawn(node.name);
    node.parents = parents.filter((name) => !parents.some((other) => above.get(other).has(name)));
  }
}
