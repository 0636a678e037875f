import { one } from "./dom.js";

/**
 * Sets up what authors write, in the page or in a question that a script has added to it.
 * @param {ParentNode} root
 */
export function setUpContent(root) {
  return Promise.all([
    one("figure.code", root) && import("./code.js").then((m) => m.setUpCode(root)),
    one("a.term", root) && import("./terms.js").then((m) => m.setUpTerms(root)),
  ]);
}
