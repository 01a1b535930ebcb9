// Builds the page. A string child becomes a text node, so nothing is ever parsed as HTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity).filter(Boolean)) {
    element.append(child);
  }
  return element;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const show = (element, ...children) => {
  element.replaceChildren();
  fill(element, {}, children);
};

const address = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const commas = (items) => items.map((item, i) => [i > 0 && ", ", item]);

const badge = (text) => html("span", { class: `badge ${text}` }, text);

// Only for colour: the pieces, whatever they are taken for, add up to the text.
const SQL_PIECE = /(--.*|'[^']*'|"[^"]*"|\b[A-Z][A-Z0-9_]+\b)/;
const PIECE_KINDS = { "-": "comment", "'": "string", '"': "name" };

function sqlBlock(sql) {
  const piece = (text, i) =>
    i % 2 === 0 ? text : html("span", { class: PIECE_KINDS[text[0]] ?? "keyword" }, text);
  return html("pre", {}, sql.split(SQL_PIECE).map(piece));
}

const row = (...cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)));

// On a narrow screen the cells stand below each other, and each needs its heading.
function grid(headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  for (const cell of rows.flatMap((line) => [...line.cells].slice(1))) {
    if (typeof headings[cell.cellIndex] === "string") {
      cell.dataset.heading = headings[cell.cellIndex];
    }
  }
  return html("table", {}, html("thead", {}, head), html("tbody", {}, rows));
}

// Marks the part of a page that its address names.
function chosenIf(isChosen, element) {
  element.classList.toggle("chosen", isChosen);
  return element;
}

// A long list is folded, so that a dimension with hundreds of readers keeps a short page.
function folded(items, noun) {
  const list = items.map((item) => html("div", {}, item));
  return items.length > 5
    ? html("details", {}, html("summary", {}, count(items.length, noun)), list)
    : list;
}

const notice = (...children) => html("p", { class: "notice chosen" }, children);

const terms = (pairs) =>
  html("dl", {}, pairs.map(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]));

const section = (id, heading, ...children) =>
  html("section", { id }, html("h2", {}, heading), children);
