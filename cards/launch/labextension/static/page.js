// Keeps the scroll position steady while a chapter wakes.

import { pause } from "./dom.js";
import { held } from "./place.js";

const SETTLE_MS = 4000;
const FIRST_MOVE_MS = 400;

const anchors = new WeakMap();

// For a few seconds, cells above the reader may change height without moving what is in view.
function anchor(panel) {
  const { outerNode: page, widgets } = panel.content;
  clearTimeout(anchors.get(panel)?.timer);
  const top = (node) => node.getBoundingClientRect().top - page.getBoundingClientRect().top;
  if (!anchors.has(panel)) {
    let [node, was] = [];
    const note = () => {
      node = widgets.map((cell) => cell.node).find((n) => n.offsetHeight && top(n) + n.offsetHeight > 40);
      was = node && top(node) + page.scrollTop;
    };
    const keep = () => {
      if (node?.isConnected && page.scrollTop && !held.has(panel)) page.scrollTop += top(node) + page.scrollTop - was;
      note();
    };
    const sizes = new ResizeObserver(keep);
    widgets.forEach((cell) => sizes.observe(cell.node));
    page.addEventListener("scroll", keep);
    page.style.overflowAnchor = "none";
    note();
    const stop = () => {
      sizes.disconnect();
      page.removeEventListener("scroll", keep);
      page.style.overflowAnchor = "";
      anchors.delete(panel);
    };
    anchors.set(panel, { stop });
  }
  anchors.get(panel).timer = setTimeout(anchors.get(panel).stop, SETTLE_MS);
}

// While a cell runs, its output keeps its height. The returned function waits for a table in
// view to be drawn, and for a first move on it, so that later cells do not delay either.
export function holdPlace(panel, cell) {
  anchor(panel);
  const area = cell?.outputArea?.node;
  if (area?.offsetHeight) area.style.minHeight = `${area.offsetHeight}px`;
  return async () => {
    const { top = 0, bottom = 0 } = area?.getBoundingClientRect() ?? {};
    const isWaiting = () => area.querySelector(".jp-OutputArea-output.lm-Panel") && !area.querySelector(".cards-pad");
    const drawn = (async () => {
      for (let tries = 0; area && tries < 200 && isWaiting(); tries++) await pause(16);
      if (area) area.style.minHeight = "";
    })();
    if (bottom <= 0 || top >= innerHeight) return;
    await drawn;
    if (area.querySelector(".cards-pad")) await pause(FIRST_MOVE_MS);
  };
}
