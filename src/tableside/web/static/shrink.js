// Makes things smaller, where they would otherwise be cut off.

const SMALLEST_NAME = 12;

export function shrinkToFit(frame, inside) {
  for (let scale = 1; scale > 0.2; scale -= 0.05) {
    inside.style.zoom = scale;
    if (frame.scrollHeight <= frame.clientHeight + 1 && frame.scrollWidth <= frame.clientWidth + 1) break;
  }
}

/** A name is broken or cut short only when it is as small as can be read. */
export function shrinkNames(within) {
  for (const name of within.querySelectorAll(".who > :first-child")) {
    const isTooWide = () => [name, name.parentElement].some((it) => it.scrollWidth > it.clientWidth);
    Object.assign(name.style, { fontSize: "", overflowWrap: "normal" });
    for (let size = parseFloat(getComputedStyle(name).fontSize); isTooWide() && size > SMALLEST_NAME; ) {
      name.style.fontSize = `${(size = Math.max(SMALLEST_NAME, size * 0.95))}px`;
    }
    // Widths are rounded, so one that seems just to fit may not.
    if (isTooWide()) name.style.overflowWrap = "";
  }
}
