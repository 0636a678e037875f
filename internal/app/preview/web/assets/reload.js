// Reloads the page when the site changes, and puts the reader back where they were.

/** @typedef {{top: number, unfolded: string[]}} Place */

const version = document.getElementById("cursus-reload")?.dataset.version;
const stopped = /** @type {HTMLElement} */ (document.getElementById("cursus-stopped"));
/** The identity of the lessons, on the page that shows them side by side. */
const twins = location.pathname === "/_status/twins" ? new URLSearchParams(location.search).get("id") : null;
const key = `cursus:preview:${location.pathname}`;
const folds = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("main details")]);
const label = (/** @type {Element} */ fold) => fold.querySelector("summary")?.textContent ?? "";

/** @returns {Place} */
function currentPlace() {
  return { top: scrollY, unfolded: folds().filter((fold) => fold.open).map(label) };
}

/** @returns {Place | null} where the page stood before it reloaded itself */
function takePlace() {
  try {
    const saved = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return JSON.parse(saved ?? "null");
  } catch {
    return null; // storage is blocked, so the browser's own restoring must do
  }
}

const wanted = takePlace();
/** How near to `wanted` this page let the reader come, as JSON. */
let reached = "";
let stale = false;

function restore() {
  if (!wanted) return;
  // Labels repeat ("Answer"), and opening the wrong fold would give a quiz away.
  for (const [text, same] of Map.groupBy(folds(), label)) {
    if (same.length === 1 && wanted.unfolded.includes(text)) same[0].open = true;
  }
  scrollTo({ top: wanted.top, behavior: "instant" });
  reached = JSON.stringify(currentPlace());
}

function reloadIfStale() {
  if (!stale || document.hidden) return; // a tab in the background can wait until it is looked at
  stale = false;
  if (twins) return location.replace(location.href); // on a reload, Firefox keeps the frames' old addresses
  // An error page or a half-saved one is too short for the place, which is then kept for the next.
  const moved = !wanted || reached !== JSON.stringify(currentPlace());
  try {
    sessionStorage.setItem(key, JSON.stringify(moved ? currentPlace() : wanted));
    history.scrollRestoration = "manual"; // or the browser would go back to where the short page stood
  } finally {
    location.reload();
  }
}

function listen() {
  const query = twins ? `?${new URLSearchParams({ twins })}` : "";
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/_status/changes${query}`);
  let answered = false;
  socket.addEventListener("message", ({ data }) => {
    answered = true;
    stopped.textContent = "";
    stale = data !== version;
    reloadIfStale();
  });
  socket.addEventListener("close", () => {
    // A socket also closes when its page is left, so only one that never opened tells.
    if (!answered && self === top && !stopped.textContent) {
      stopped.textContent = "The preview has stopped. Run cursus watch again.";
    }
    setTimeout(listen, 1000);
  });
}

restore(); // at once, so that the top of the page does not flash by
addEventListener("load", () => {
  restore(); // and again, now that images have their size and any #fragment has had its turn
  setTimeout(() => (history.scrollRestoration = "auto"));
});
document.addEventListener("visibilitychange", reloadIfStale);
listen();
