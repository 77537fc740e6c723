// A chapter opens where the reader left it.

import { chapterKey, noted } from "./dom.js";
import { formerIds } from "./old-places.js";

const SETTLE_MS = 5000;
export const MOVED = "patience-moved"; // an event: the reader scrolled the browser edition's preview
export const held = new WeakSet(); // panels whose scroll position is being held

// Notes the first cell in view, and how much of it has scrolled past. `ids` are those of the cells.
export function notePlace(path, page, nodes, ids) {
  const { top } = page.getBoundingClientRect();
  const at = nodes.findIndex((node) => node.getBoundingClientRect().bottom > top + 1);
  const box = nodes[at]?.getBoundingClientRect();
  noted(placeKey(path), box && page.scrollTop ? { id: ids[at], at, part: (top - box.top) / box.height } : { at: 0, part: null });
}

// The cell is found by its id, since cells come and go. The index serves a file that has no ids.
export function notedPlace(path, ids) {
  const place = noted(placeKey(path));
  if (!place) return null;
  const id = (place.id ? [place.id] : formerIds(path, place.at)).find((id) => ids.includes(id));
  return { at: id ? ids.indexOf(id) : place.at, part: place.part };
}

export function goTo(page, nodes, { at, part }) {
  const box = nodes[at]?.getBoundingClientRect();
  if (box?.height && part !== null) page.scrollTop += box.top + part * box.height - page.getBoundingClientRect().top;
}

const placeKey = (path) => chapterKey("place", path);

export function keepPlace({ panel, notice }) {
  const { outerNode: page, viewportNode } = panel.content;
  const nodes = () => panel.content.widgets.map((cell) => cell.node);
  const ids = () => panel.content.widgets.map((cell) => cell.model.id);
  const stored = () => notedPlace(panel.context.path, ids());
  let wanted = location.hash.length > 1 ? null : stored();

  // Cells change size as they are drawn and woken, so the place is held until then, or until the reader moves.
  const sizes = new ResizeObserver(() => wanted && goTo(page, nodes(), wanted));
  const letGo = () => (wanted = sizes.disconnect(held.delete(panel)));
  if (wanted) held.add(panel);
  sizes.observe(viewportNode);
  sizes.observe(viewportNode.parentElement); // in a windowed notebook, it has room for the cells that are left out
  for (const kind of ["wheel", "pointerdown", "keydown"]) panel.node.addEventListener(kind, letGo, { capture: true, passive: true });
  const follow = () => goTo(page, nodes(), (wanted = stored()));
  addEventListener(MOVED, follow);
  panel.disposed.connect(() => letGo(removeEventListener(MOVED, follow)));
  const setFragment = panel.setFragment.bind(panel); // a link to a heading overrides the saved place
  panel.setFragment = (fragment) => fragment && setFragment(fragment, letGo());
  const letGoSoon = () => setTimeout(() => (notice.isBusy && !panel.isDisposed ? letGoSoon() : letGo()), SETTLE_MS);
  panel.revealed.then(letGoSoon);
  if (wanted) panel.content.scrollToItem(wanted.at, "start").then(() => wanted && goTo(page, nodes(), wanted), () => {});

  page.addEventListener("scroll", () => wanted || !panel.isVisible || notePlace(panel.context.path, page, nodes(), ids()), { passive: true });
}
