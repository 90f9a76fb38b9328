// A name is asked for once.

import { lasting } from "./storage.js";

for (const box of document.querySelectorAll("[data-remembered]")) box.value ||= lasting.read("name") ?? "";

document.addEventListener("submit", ({ target }) => {
  const name = target.querySelector("[data-remembered]")?.value.trim();
  if (name) lasting.write("name", name);
});
