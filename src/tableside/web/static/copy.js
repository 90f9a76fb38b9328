// A button with data-copies copies the link beside it.

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-copies]")) return;
  const field = button.closest("section, main").querySelector(".link");
  field.select();
  // The clipboard API is missing on plain HTTP, which is what a home network has.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Select it, and copy it by hand";
});
