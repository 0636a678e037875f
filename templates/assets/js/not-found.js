import { all } from "./dom.js";

/** Most hosts serve one 404 page for every address. This puts that of the address's language in its place. */
export async function speakAsTheAddress() {
  const homes = /** @type {HTMLAnchorElement[]} */ (all(".languages a"));
  const [home] = homes.filter((a) => location.pathname.startsWith(a.pathname)).sort((a, b) => b.pathname.length - a.pathname.length);
  if (!home || home.lang === document.documentElement.lang) return;
  const response = await fetch(`${home.pathname}404.html`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.documentElement.lang !== home.lang) return;
  document.documentElement.lang = home.lang;
  document.title = page.title;
  document.body = page.body;
}
