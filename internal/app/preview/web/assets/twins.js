// The page that shows twins side by side. Its frames reload by themselves at each save.

import { keepInStep } from "./in-step.js";
import { listChanges, mark } from "./marks.js";
import { frames, loadOutlines, sides } from "./sides.js";

async function refresh() {
  if (!(await loadOutlines())) return;
  sides().forEach(mark);
  sides().forEach(keepInStep);
  listChanges();
}

for (const frame of frames) frame.addEventListener("load", refresh);
refresh(); // a frame may have loaded before this script
