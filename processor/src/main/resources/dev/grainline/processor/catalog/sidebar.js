// The side bar: all tables by layer, or what the search finds.

const MOST_RESULTS = 200;

const searchBox = document.getElementById("search");
const results = document.getElementById("results");
const isNarrow = () => matchMedia("(max-width: 720px)").matches;

function resultLink({ href, table, name, note }) {
  const [first, second] = table ? [table, name] : [name, note];
  return html("a", { href }, first, second && html("small", {}, second));
}

const layerGroup = (layer) =>
  html(
    "details",
    tables.size <= MOST_NODES && !isNarrow() ? { open: "" } : {},
    html("summary", {}, layer.name, html("span", {}, `${layer.tables.length}`)),
    layer.tables.map((table) => tableLink(table.name)),
  );

function fillSidebar() {
  const words = searchBox.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    show(results, layersInOrder.map(layerGroup));
  } else {
    const found = search(words);
    const cut = found.length > MOST_RESULTS && `; the first ${MOST_RESULTS}`;
    const heading = html("h2", { role: "status" }, count(found.length, "result"), cut);
    show(results, heading, found.slice(0, MOST_RESULTS).map(resultLink));
  }
  markCurrent();
}

function markCurrent() {
  const table = address("model", addressedParts()[1] ?? "");
  const links = [...results.querySelectorAll("a")];
  const current = [location.hash, table].map((hash) => links.find((link) => link.hash === hash)).find(Boolean);
  results.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "page");
  // Where the bar stands above the page, scrolling to the link would move the page too.
  if (current && !isNarrow()) {
    current.closest("details")?.setAttribute("open", "");
    current.scrollIntoView({ block: "nearest" });
  }
}

document.getElementById("project").textContent = contents.project;
document.getElementById("dialect").textContent = contents.dialect;
searchBox.addEventListener("input", fillSidebar);
searchBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    results.querySelector("a")?.click();
  }
});
