import { all, element, one, t } from "./dom.js";
import { holdStill } from "./target.js";
import { makeZoomable } from "./zoom.js";

/**
 * @typedef {object} Mermaid
 * @property {(settings: object) => void} initialize
 * @property {(id: string, source: string) => Promise<{svg: string}>} render
 */

const globals = /** @type {{mermaid?: Mermaid}} */ (globalThis);
// A site that loads Mermaid by a tag of its own draws its diagrams its own way.
const siteDraws = Boolean(globals.mermaid || one('script[src*="mermaid"]'));

/** @type {Promise<Mermaid> | undefined} */
let library;
// Mermaid's settings are global, so diagrams take turns.
let queue = Promise.resolve();
let drawings = 0;

/**
 * Draws each mermaid fence. Until then, and if that fails, the reader has its source.
 * @param {ParentNode} root
 */
export function setUpDiagrams(root) {
  /** @type {HTMLMetaElement | null} */
  const tag = one('meta[name="mermaid"]');
  if (!tag || siteDraws) return;
  const loaded = (library ??= load(tag));
  for (const source of all("pre.mermaid", root)) {
    source.className = "diagram-text"; // or the library would draw it too, as soon as it has loaded
    queue = queue.then(async () => draw(await loaded, source)).catch((error) => {
      source.before(element("p", { class: "diagram-failed" }, `${t("diagram_failed")} ${error?.message?.split("\n")[0] ?? ""}`));
    });
  }
}

/**
 * @param {HTMLMetaElement} tag
 * @returns {Promise<Mermaid>}
 */
function load({ content, dataset: { integrity } }) {
  const script = element("script", integrity ? { src: content, integrity, crossorigin: "anonymous", referrerpolicy: "no-referrer" } : { src: content });
  document.head.append(script);
  return new Promise((resolve, reject) => {
    script.addEventListener("load", () => (globals.mermaid ? resolve(globals.mermaid) : reject()));
    script.addEventListener("error", () => reject());
  });
}

/**
 * Draws a diagram for both themes, so that switching and printing need no script.
 * @param {Mermaid} mermaid
 * @param {HTMLElement} source
 */
async function draw(mermaid, source) {
  const frame = element("div", { class: "drawings" });
  for (const [only, theme] of [["light", "default"], ["dark", "dark"]]) {
    mermaid.initialize({ theme, startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true });
    const { svg } = await mermaid.render(`cursus-diagram-${drawings++}`, source.textContent);
    frame.append(inserted(svg, only));
  }
  // A diagram that names its own theme keeps it, and needs the matching background.
  const ownTheme = source.textContent.match(/\btheme["']?\s*:\s*["']?([\w-]+)/)?.[1];
  if (ownTheme) frame.style.colorScheme = ownTheme.includes("dark") ? "dark" : "light";
  const description = one("svg > title", frame)?.textContent || t("diagram");
  for (const svg of all("svg:not([aria-labelledby], svg *)", frame)) svg.ariaLabel = description;
  const plain = frame.cloneNode(true);
  const button = element("button", { type: "button", class: "diagram-zoom icon-search", "aria-haspopup": "dialog", "aria-label": t("zoom_named", description) }, t("zoom"));
  const drawing = () => all(":scope > * > svg", frame).find((svg) => svg.checkVisibility()) ?? frame;
  button.addEventListener("click", makeZoomable(frame, description, () => /** @type {HTMLElement} */ (plain.cloneNode(true)), drawing));
  const figure = element("figure", { class: "diagram" }, frame, button);
  holdStill(soughtOnScreen(), () => {
    source.replaceWith(figure);
    figure.append(element("details", { class: "diagram-source" }, element("summary", {}, t("diagram_source")), source));
  });
}

/** Returns what a search or a link led the reader to, unless they have scrolled away from it. */
function soughtOnScreen() {
  return [...all("mark.found"), ...all(":target")].find((sought) => {
    const { top, bottom } = sought.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
}

/**
 * The Content-Security-Policy refuses styles in markup, but lets a script set them.
 * @param {string} svg
 * @param {string} only the theme that it is for
 */
function inserted(svg, only) {
  const holder = element("div", { "data-only": only });
  holder.innerHTML = svg.replace(/<[^>]+>/g, (tag) => tag.replace(/^<(\/?)style\b/, "<$1metadata data-sheet").replace(' style="', ' data-style="'));
  for (const styled of all("[data-style]", holder)) styled.style.cssText = styled.dataset.style ?? "";
  for (const rules of all("[data-sheet]", holder)) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules.textContent);
    document.adoptedStyleSheets.push(sheet);
    rules.remove();
  }
  return holder;
}
