// Keeps the reader's place, and counts the bytes, on the page that shows until Jupyter has come.

import { MOVED, goTo, notePlace, notedPlace } from "./place.js";

export function follow(preview, path) {
  const page = preview.querySelector(".patience-page");
  const words = preview.querySelector(".patience-notice span");
  const cells = [...(page?.children ?? [])];
  const ids = cells.map((cell) => cell.dataset.id);
  if (page && !page.scrollTop) goTo(page, cells, notedPlace(path, ids) ?? {});
  page?.addEventListener("scroll", () => {
    notePlace(path, page, cells, ids);
    dispatchEvent(new Event(MOVED));
  });

  let fetched = 0;
  new PerformanceObserver((list) => {
    for (const { transferSize } of list.getEntries()) fetched += transferSize;
    const sum = fetched > 1e5 ? `: ${(fetched / 1e6).toFixed(1)} MB so far` : "";
    words.textContent = `Fetching Jupyter${sum}. Python comes next.${page ? " Read on: the tables are pictures until it is ready." : ""}`;
  }).observe({ type: "resource", buffered: true });
}
