import { one } from "./dom.js";

/**
 * Sets up what authors write, in the page or in a question that a script has added to it.
 * @param {ParentNode} root
 */
export function setUpContent(root) {
  return Promise.all([
    one("figure.code", root) && import("./code.js").then((m) => m.setUpCode(root)),
    one("a.term", root) && import("./terms.js").then((m) => m.setUpTerms(root)),
    one(".tabs", root) && import("./tabs.js").then((m) => m.setUpTabs(root)),
    one(":is(.prose, .question) img", root) && import("./figures.js").then((m) => m.setUpFigures(root)),
    one("pre.mermaid", root) && import("./diagrams.js").then((m) => m.setUpDiagrams(root)),
  ]);
}
