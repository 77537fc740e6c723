// A chapter opens where the reader left it.

import { chapterKey, noted } from "./dom.js";

const SETTLE_MS = 5000;
export const MOVED = "patience-moved"; // an event: the reader scrolled the browser edition's preview
export const held = new WeakSet(); // panels whose scroll position is being held

// The first cell in view, and how much of it has scrolled past.
export function placeIn(page, nodes) {
  const { top } = page.getBoundingClientRect();
  const at = nodes.findIndex((node) => node.getBoundingClientRect().bottom > top + 1);
  const box = nodes[at]?.getBoundingClientRect();
  return box && page.scrollTop ? { at, part: (top - box.top) / box.height } : { at: 0, part: null };
}

export function goTo(page, nodes, { at, part }) {
  const box = nodes[at]?.getBoundingClientRect();
  if (box?.height && part !== null) page.scrollTop += box.top + part * box.height - page.getBoundingClientRect().top;
}

export const placeKey = (path) => chapterKey("place", path);

export function keepPlace({ panel, notice }) {
  const { outerNode: page, viewportNode } = panel.content;
  const nodes = () => panel.content.widgets.map((cell) => cell.node);
  const key = () => placeKey(panel.context.path);
  let wanted = location.hash.length > 1 ? null : noted(key());

  // Cells change size as they are drawn and woken, so the place is held until then, or until the reader moves.
  const sizes = new ResizeObserver(() => wanted && goTo(page, nodes(), wanted));
  const letGo = () => (wanted = sizes.disconnect(held.delete(panel)));
  if (wanted) held.add(panel);
  sizes.observe(viewportNode);
  sizes.observe(viewportNode.parentElement); // in a windowed notebook, it has room for the cells that are left out
  for (const kind of ["wheel", "pointerdown", "keydown"]) panel.node.addEventListener(kind, letGo, { capture: true, passive: true });
  addEventListener(MOVED, () => {
    wanted = noted(key());
    goTo(page, nodes(), wanted);
  });
  const setFragment = panel.setFragment.bind(panel); // a link to a heading overrides the saved place
  panel.setFragment = (fragment) => fragment && setFragment(fragment, letGo());
  const letGoSoon = () => setTimeout(() => (notice.isBusy && !panel.isDisposed ? letGoSoon() : letGo()), SETTLE_MS);
  panel.revealed.then(letGoSoon);
  if (wanted) panel.content.scrollToItem(wanted.at, "start").then(() => wanted && goTo(page, nodes(), wanted), () => {});

  page.addEventListener("scroll", () => wanted || !panel.isVisible || noted(key(), placeIn(page, nodes())), { passive: true });
}
