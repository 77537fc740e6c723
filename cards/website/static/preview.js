// Keeps the reader's place, and counts the bytes, on the page that shows until Jupyter has come.

import { noted } from "./dom.js";
import { MOVED, goTo, placeIn, placeKey } from "./place.js";

export function follow(preview, path) {
  const page = preview.querySelector(".patience-page");
  const words = preview.querySelector(".patience-notice span");
  if (page && !page.scrollTop) goTo(page, [...page.children], noted(placeKey(path)) ?? {});
  page?.addEventListener("scroll", () => {
    noted(placeKey(path), placeIn(page, [...page.children]));
    dispatchEvent(new Event(MOVED));
  });

  let fetched = 0;
  new PerformanceObserver((list) => {
    for (const { transferSize } of list.getEntries()) fetched += transferSize;
    const sum = fetched > 1e5 ? `: ${(fetched / 1e6).toFixed(1)} MB so far` : "";
    words.textContent = `Fetching Jupyter${sum}. Python comes next.${page ? " Read on: the tables are pictures until it is ready." : ""}`;
  }).observe({ type: "resource", buffered: true });
}
