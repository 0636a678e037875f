import { all, one } from "./dom.js";

/** Unfolds questions and callouts on paper, in browsers that lack ::details-content. */
export function setUpPrint() {
  one(".print-now")?.addEventListener("click", () => print());
  addEventListener("beforeprint", () => {
    const folded = all(".prose details:not([open], .answer)");
    const toggle = () => folded.forEach((details) => details.toggleAttribute("open"));
    toggle();
    addEventListener("afterprint", toggle, { once: true });
  });
}
