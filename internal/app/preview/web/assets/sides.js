// The twins that stand side by side, with what the preview knows of their sections.

/** @typedef {{anchor: string, heading: string, change: string, lag: string}} Section */
/** @typedef {{href: string, sections: Section[], matches: Record<string, [number, number][]>}} Outline */
/** @typedef {{view: Window, outline: Outline}} Side */

export const frames = [...document.querySelectorAll("iframe")];

/** @type {Outline[]} */
let outlines = [];
let asked = 0;

/** @returns {Promise<boolean>} false if a later call has overtaken this one */
export async function loadOutlines() {
  const turn = ++asked;
  const fresh = await (await fetch(`/_status/sections${location.search}`)).json();
  if (turn === asked) outlines = fresh;
  return turn === asked;
}

/** @returns {Side[]} the frames that show one of the twins, as a link may have led elsewhere */
export function sides() {
  return frames.flatMap(({ contentDocument: page, contentWindow: view }) => {
    const outline = outlines.find(({ href }) => href === page?.location.pathname);
    return outline && view && page?.readyState === "complete" ? [{ view, outline }] : [];
  });
}

/** @returns {(Element | null)[]} one for each section */
export function headings(/** @type {Side} */ { view, outline }) {
  return outline.sections.map(({ anchor }) => (anchor ? view.document.getElementById(anchor) : view.document.querySelector("main h1")));
}
