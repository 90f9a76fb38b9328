// Keeps a random table that is being typed. The table page forgets it once it has been added.

import { lasting } from "./storage.js";

const box = document.querySelector("[name=pasted]");
const name = `paste/${document.querySelector("[data-table]").dataset.table}`;

box.value ||= lasting.read(name) ?? "";
box.addEventListener("input", () => lasting.write(name, box.value));
