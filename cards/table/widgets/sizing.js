// How much room a board has: on the page, or when it fills the window.

const LEAST_ROOM = 400; // in a lower window it is better to scroll than to shrink
const LEAST_WHEN_FULL = 260;
const NARROW = 560;
const TALLEST = 1.7; // on the page, a narrow board is at most this many times as high as it is wide
const PHONE = "(width < 560px), (height < 500px)"; // as in phone.css
const BROWSER_BARS = 150;

const scroller = (node) => node.closest(".jp-WindowedPanel-outer");
const filled = (node) => node.closest(".cards-full");

const windowHeight = (node) => {
  if (filled(node)) return innerHeight;
  if (scroller(node)) return Math.min(scroller(node).clientHeight, innerHeight);
  // An iframe may be sized to its content, so sizing the board to the iframe would never settle.
  return window.parent === window ? innerHeight : screen.availHeight - BROWSER_BARS;
};

// Set --cards-room, the height for the cards: the window's height less that of the controls.
const fitStage = (stage) => {
  for (const button of stage?.closest(".cards-top")?.querySelectorAll(".cards-fill") ?? []) {
    button.textContent = filled(button) ? "Back to page" : "Full window";
  }
  const width = stage?.parentElement?.clientWidth;
  if (!width) return null;
  const given = (name) => parseFloat(getComputedStyle(stage).getPropertyValue(name)) || 0;
  const least = given("--cards-least") || (filled(stage) ? LEAST_WHEN_FULL : LEAST_ROOM);
  const narrow = width < NARROW || (matchMedia(PHONE).matches && Boolean(filled(stage)));
  const most = narrow && !filled(stage) ? Math.round(width * TALLEST) : Infinity;
  const height = Math.min(Math.max(windowHeight(stage) - given("--cards-controls"), least), most);
  stage.style.setProperty("--cards-room", `${height}px`);
  return { narrow, width, height, full: Boolean(filled(stage)) };
};

// What fills the window: the outermost widget, except that a phone has room only for the table.
const widgetToFill = (node) => {
  let top = node.closest(".cards-top");
  if (matchMedia(PHONE).matches && node.closest(".cards-table")) return node.closest(".cards-table");
  while (top.parentElement.closest(".cards-top")) top = top.parentElement.closest(".cards-top");
  return top;
};

// The full window is a popover: `position: fixed` fails inside a windowed notebook, and iPhones
// lack the Fullscreen API.
const toggleFull = (node) => {
  const top = filled(node) ?? widgetToFill(node);
  const isFull = !top.matches(".cards-full");
  top.parentElement.style.minHeight = isFull ? `${top.offsetHeight}px` : ""; // the page stays put
  top.classList.toggle("cards-full", isFull);
  top.popover = isFull ? "manual" : null;
  if (isFull) top.showPopover();
  dispatchEvent(new Event("resize"));
};

// Esc shuts a drawer; or with none open, leaves the full window. False if there is neither.
const backOut = (node) => {
  const close = node.closest(".cards-top")?.querySelector(".cards-drawer:not(.lm-mod-hidden) .cards-close");
  if (close) close.click();
  else if (filled(node)) toggleFull(node);
  else return false;
  return true;
};
