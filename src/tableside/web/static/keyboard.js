// On an iPhone the keyboard covers the page instead of shrinking it, so the dock is lifted by hand.

function lift() {
  const { height, offsetTop, scale } = visualViewport;
  // Pinching shrinks the view too.
  const covered = scale > 1.01 ? 0 : Math.max(0, Math.round(innerHeight - height - offsetTop));
  document.documentElement.style.setProperty("--keyboard", `${covered}px`);
  return covered;
}

window.visualViewport?.addEventListener("scroll", lift);
window.visualViewport?.addEventListener("resize", () => {
  if (lift()) document.querySelector(":is(input, textarea):focus")?.scrollIntoView({ block: "nearest" });
});
