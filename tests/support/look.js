// What is on a screen, and how large.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (it) => it.getBoundingClientRect();
  const least = (numbers) => (numbers.length ? Math.min(...numbers) : null);
  const isOut = (it) => box(it).left < -8 || box(it).top < -8 || box(it).right > innerWidth + 8 || box(it).bottom > innerHeight + 8;
  const textOf = (id) => {
    const copy = document.getElementById(id).cloneNode(true);
    for (const it of copy.querySelectorAll("[data-picks], [role=timer]")) it.remove();
    return copy.textContent;
  };
  const moment = document.querySelector(".moment");
  const [words] = all("#words");
  const within = moment ? ".moment" : words ? "#words" : "main";
  const isCovered = (it) => !it.contains(document.elementFromPoint(box(it).x + box(it).width / 2, box(it).y + box(it).height / 2));
  // All of a tile's words open it.
  const targets = all(":is(.tools, main, #dock) :is(button, summary, textarea, [data-card], a.button, a.tool)").map((it) => (it.matches("summary.name") ? it.closest(".words") : it));
  return {
    moment: moment && { mark: moment.dataset.mark, text: moment.innerText, heard: document.getElementById("news").innerText, seconds: parseFloat(moment.style.getPropertyValue("--seconds")) },
    words: words?.querySelector("p").innerText,
    position: ["now", "badges", "front", "board", "portrait"].map((id) => textOf(id)).join() + document.title,
    scrolls: Math.max(document.documentElement.scrollHeight - innerHeight, document.documentElement.scrollWidth - innerWidth),
    spills: all(`${within} :is(h1, h2, .line, .question, .result, .face, .badge, .occupant, blockquote p)`).filter(isOut).map((it) => it.innerText),
    small: targets.filter((it) => Math.min(box(it).width, box(it).height) < 43.5).map((it) => it.outerHTML.slice(0, 120)),
    covered: moment ? [] : all(".badge .stats").filter(isCovered).map((it) => it.innerText),
    question: least(all("#now :is(.headline > p:not([class]), .line, .speaker, .question)").map((it) => parseFloat(getComputedStyle(it).fontSize))),
    card: least(all(`${within} .face`).map((it) => box(it).height)),
    drawers: all("#you .drawers").length,
  };
}
