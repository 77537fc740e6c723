// What the reader sees of waking: one notice, and a page that stays where it was.

const SETTLE_MS = 4000;
const FIRST_MOVE_MS = 400;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Notice {
  constructor(panel) {
    this.node = Object.assign(document.createElement("div"), { className: "patience-notice" });
    this.node.setAttribute("role", "status");
    panel.node.append(this.node);
    this.seen = new Promise((resolve) => {
      const eye = new IntersectionObserver((entries) => {
        if (entries.some((entry) => entry.isIntersecting)) resolve(eye.disconnect());
      });
      eye.observe(panel.node);
    });
  }

  show(words, { busy = false, button = "", press = null } = {}) {
    const parts = [Object.assign(document.createElement("span"), { textContent: words })];
    if (button) parts.push(Object.assign(document.createElement("button"), { textContent: button }));
    parts[1]?.addEventListener("click", press, { once: true });
    this.node.replaceChildren(...parts);
    this.node.classList.toggle("patience-busy", busy);
    this.node.hidden = false;
  }

  hide() {
    this.node.hidden = true;
  }
}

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
      if (node?.isConnected && page.scrollTop) page.scrollTop += top(node) + page.scrollTop - was;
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

// While a cell runs, its output keeps its height. The function that this gives waits for a table
// in view to be drawn, and for a first move on it, so that the rest does not hold them up.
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
