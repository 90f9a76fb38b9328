// The server sends a region as edits: the HTML of each new fragment, and runs of those that it had.
// A name with a dot is the rest of the region before the dot.

import { morph } from "./morph.js";

const fragments = new Map();
const regionOf = (name) => name.split(".")[0];

export function redraw(edits) {
  for (const [name, parts] of Object.entries(edits)) {
    const had = fragments.get(name);
    fragments.set(name, parts.flatMap((part) => (typeof part === "string" ? part : had.slice(...part))));
  }
  for (const region of new Set(Object.keys(edits).map(regionOf))) {
    const parts = [...fragments].filter(([name]) => regionOf(name) === region);
    morph(document.getElementById(region), parts.flatMap(([, html]) => html).join(""));
  }
}
