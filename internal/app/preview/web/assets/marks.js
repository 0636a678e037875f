// Shows which sections have changed since twins last agreed.

import { headings, sides } from "./sides.js";

/** @import { Section, Side } from "./sides.js" */

const list = /** @type {HTMLElement} */ (document.getElementById("changes"));

function labelOf(/** @type {Section} */ { change, lag }) {
  const label = [change && `${change} here`, lag && `${lag} in its twin`].filter(Boolean).join(", and ");
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** Marks a page's sections, once for each load. */
export function mark(/** @type {Side} */ side) {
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
}

/** Offers a button for each change, which scrolls to it. */
export function listChanges() {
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
