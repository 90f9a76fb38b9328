// Keeps a random table or a sheet that is being typed, under the name in its box's data-kept.

import { lasting } from "./storage.js";

const box = document.querySelector("[name=pasted]");
const name = `paste/${box.dataset.kept}`;

if (box.dataset.kept) {
  box.value ||= lasting.read(name) ?? "";
  box.addEventListener("input", () => lasting.write(name, box.value));
}
