import { all, element, one, t } from "./dom.js";

/**
 * Adds copy buttons to each code block. Browsers offer the clipboard only over HTTPS and on localhost.
 * @param {ParentNode} root
 */
export function setUpCode(root = document) {
  if (!navigator.clipboard) return;
  for (const figure of all("figure.code", root)) {
    const code = one("code", figure);
    if (!code) continue;
    const parts = one(".gp", code) ? typedParts(code) : [{ input: false, text: code.textContent }];
    if (parts.length === 1) {
      figure.append(copyButton(t("copy"), parts[0].text));
    } else {
      const buttons = parts.map((part, i) => copyButton(t(part.input ? "copy_input" : "copy_commands", i + 1), part.text));
      one("pre", figure)?.before(element("div", { class: "copy-steps" }, ...buttons));
    }
  }
}

/**
 * Returns what a transcript's reader types, cut wherever the shell and `terraform console` take turns:
 * a shell keeps all that is pasted into it, and would run the console's input itself.
 * @param {HTMLElement} code
 */
function typedParts(code) {
  /** @type {{input: boolean, text: string}[]} */
  const parts = [];
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const token = texts.currentNode.parentElement?.closest(".gp, .go");
    const last = parts.at(-1);
    if (!token && last) {
      last.text += texts.currentNode.textContent;
    } else if (token?.matches(".gp:not(.gp-more)") && last?.input !== token.matches(".gp-input")) {
      parts.push({ input: token.matches(".gp-input"), text: "" });
    }
  }
  // A console that was left by Ctrl-D shows no "exit", and would take the next commands for expressions.
  for (const part of parts.slice(0, -1)) {
    if (part.input && !/^\s*exit\s*$/m.test(part.text)) part.text = `${part.text.trimEnd()}\nexit`;
  }
  return parts;
}

/**
 * The button leaves out the last line end, which would run a pasted command.
 * @param {string} name
 * @param {string} text
 */
function copyButton(name, text) {
  const label = element("span", { "aria-live": "polite" }, name);
  const button = element("button", { type: "button", class: "copy icon-copy" }, label);
  let timer = 0;
  button.addEventListener("click", async () => {
    const copied = await navigator.clipboard.writeText(text.trimEnd()).then(() => true, () => false);
    if (button.closest(".copy-steps")) button.style.minWidth = `${button.offsetWidth}px`; // so that the next one stays put
    label.textContent = t(copied ? "copied" : "copy_failed");
    button.classList.toggle("copied", copied);
    clearTimeout(timer);
    timer = setTimeout(() => {
      label.textContent = name;
      button.classList.remove("copied");
    }, 2000);
  });
  return button;
}
