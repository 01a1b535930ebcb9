// Where the reader is on a page: put at what the address names, and put back after Back.

const main = document.querySelector("main");
const views = new Map();
let shownEntry;

const inMain = (selector) => [...main.querySelectorAll(selector)];
const scrollers = () => [document.scrollingElement, main, ...inMain(".graph, #matrix")];
const focusable = () => inMain("a, input, summary, h1, .chosen");

function focusOn(element) {
  if (element.matches("h1, tr, p")) {
    element.tabIndex = -1;
  }
  element.focus({ preventScroll: true });
}

function goToContent() {
  const chosen = main.querySelector(".chosen");
  main.scrollTo(0, 0);
  if (chosen) {
    chosen.scrollIntoView({ block: chosen.offsetHeight < innerHeight * 0.9 ? "center" : "start" });
  } else if (isNarrow()) {
    (location.hash ? main : document.body).scrollIntoView();
  }
  focusOn(chosen ?? main.querySelector("h1"));
}

function leavePage() {
  views.set(shownEntry, {
    search: searchBox.value,
    filters: inMain("input").map((input) => input.value),
    open: inMain("details").map((details) => details.open),
    scrolls: scrollers().map((element) => [element.scrollLeft, element.scrollTop]),
    focus: focusable().indexOf(document.activeElement),
  });
}

function restore(view) {
  const retype = (input, value) => {
    if (input.value !== value) {
      input.value = value;
      input.dispatchEvent(new Event("input"));
    }
  };
  retype(searchBox, view.search);
  inMain("input").forEach((input, i) => retype(input, view.filters[i]));
  inMain("details").forEach((details, i) => (details.open = view.open[i]));
  focusOn(focusable()[view.focus] ?? main.querySelector("h1"));
  scrollers().forEach((element, i) => element.scrollTo(...view.scrolls[i]));
}

// One address can be in the browser's history several times, each with a view of its own.
function enterPage() {
  if (history.state === null) {
    history.replaceState(Math.random(), "");
  }
  shownEntry = history.state;
  if (views.has(shownEntry)) {
    restore(views.get(shownEntry));
  } else {
    main.querySelector(".node.current")?.scrollIntoView({ block: "center", inline: "center" });
    goToContent();
  }
}

history.scrollRestoration = "manual";
document.getElementById("skip").addEventListener("click", goToContent);
