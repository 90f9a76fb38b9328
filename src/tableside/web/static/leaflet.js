// The pages away from the table, whose forms are plain posts.

import "./copy.js";

document.addEventListener("submit", (event) => {
  const { confirm: question } = event.target.dataset;
  if (question && !confirm(question)) event.preventDefault();
});
