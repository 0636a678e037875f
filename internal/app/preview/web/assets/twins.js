// Marks the sections that have changed in twins that stand side by side, and scrolls them in step.

/** @typedef {{anchor: string, heading: string, change: string, lag: string}} Section */
/** @typedef {{href: string, sections: Section[], matches: Record<string, [number, number][]>}} Outline */
/** @typedef {{view: Window, outline: Outline}} Side */

const frames = [...document.querySelectorAll("iframe")];
const inStep = /** @type {HTMLInputElement} */ (document.getElementById("in-step"));
const list = /** @type {HTMLElement} */ (document.getElementById("changes"));

/** @type {Outline[]} */
let outlines = [];
/** Where each page was last put by this script, so that it does not lead the others back. @type {WeakMap<Document, number>} */
const placed = new WeakMap();

/** @returns {Side[]} the frames that show one of the twins, as a link may have led elsewhere */
function sides() {
  return frames.flatMap(({ contentDocument: page, contentWindow: view }) => {
    const outline = outlines.find(({ href }) => href === page?.location.pathname);
    return outline && view && page?.readyState === "complete" ? [{ view, outline }] : [];
  });
}

/** @returns {(Element | null)[]} one for each section */
function headings(/** @type {Side} */ { view, outline }) {
  return outline.sections.map(({ anchor }) => (anchor ? view.document.getElementById(anchor) : view.document.querySelector("main h1")));
}

function labelOf(/** @type {Section} */ { change, lag }) {
  const label = [change && `${change} here`, lag && `${lag} in its twin`].filter(Boolean).join(", and ");
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** Marks a page's sections, once for each load. */
function mark(/** @type {Side} */ side) {
  const page = side.view.document;
  if (page.getElementById("cursus-sections")) return;
  page.head.append(Object.assign(page.createElement("link"), { id: "cursus-sections", rel: "stylesheet", href: "/_status/assets/sections.css" }));
  const starts = headings(side);
  side.outline.sections.forEach((section, i) => {
    const label = labelOf(section);
    if (!label || !starts[i]) return;
    starts[i].setAttribute("data-cursus-label", label);
    starts[i].toggleAttribute("data-cursus-marked", true);
    // The introduction is not beside the title, but above the first heading.
    let part = (i === 0 ? starts[1]?.parentElement?.firstElementChild : starts[i].nextElementSibling) ?? null;
    for (; part && !starts.some((start) => part?.contains(start)); part = part.nextElementSibling) {
      part.toggleAttribute("data-cursus-marked", true);
    }
  });
  side.view.addEventListener("scroll", () => lead(side.view), { passive: true });
}

/** Offers a button for each change, which scrolls to it. */
function listChanges() {
  const buttons = sides().flatMap((side) =>
    side.outline.sections.flatMap(({ heading, change, lag }, i) => {
      if (!change && lag !== "removed") return [];
      const button = document.createElement("button");
      button.textContent = `${heading || "Title and introduction"}: ${change || lag}`;
      button.addEventListener("click", () => headings(side)[i]?.scrollIntoView({ behavior: "instant" }));
      return [button];
    }),
  );
  list.replaceChildren(...buttons);
}

/** @returns {number[]} how far down the page each section starts; NaN for one that cannot come to the top */
function tops(/** @type {Side} */ side) {
  const margin = parseFloat(side.view.getComputedStyle(side.view.document.documentElement).scrollPaddingTop) || 0;
  return headings(side).map((heading) => {
    const top = heading ? heading.getBoundingClientRect().top + side.view.scrollY - margin : NaN;
    return top < endOf(side.view) ? top : NaN;
  });
}

const endOf = (/** @type {Window} */ view) => view.document.documentElement.scrollHeight - view.innerHeight;

/** Brings the other pages as far through the same section as this one is. */
function lead(/** @type {Window} */ view) {
  const leader = sides().find((side) => side.view === view);
  if (!leader || !inStep.checked || placed.get(view.document) === view.scrollY) return;
  placed.delete(view.document);
  const here = tops(leader);
  for (const follower of sides().filter((side) => side.view !== view)) {
    const there = tops(follower);
    const matches = leader.outline.matches[follower.outline.href] ?? [];
    const shared = matches.map(([a, b]) => [here[a], there[b]]).filter(([a, b]) => a > 0 && b > 0);
    const stops = [[0, 0], ...shared.sort(([a], [b]) => a - b), [endOf(view), endOf(follower.view)]];
    const at = Math.max(stops.slice(0, -1).findLastIndex(([top]) => top <= view.scrollY), 0);
    const [[from, start], [to, end]] = stops.slice(at);
    follower.view.scrollTo({ top: start + ((end - start) * (view.scrollY - from)) / (to - from || 1), behavior: "instant" });
    placed.set(follower.view.document, follower.view.scrollY);
  }
}

let asked = 0;

async function refresh() {
  const turn = ++asked;
  const fresh = await (await fetch(`/_status/sections${location.search}`)).json();
  if (turn !== asked) return;
  outlines = fresh;
  sides().forEach(mark);
  listChanges();
}

for (const frame of frames) frame.addEventListener("load", refresh);
refresh(); // a frame may have loaded before this script
