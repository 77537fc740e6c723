// How our buttons and text boxes behave, set up once for the page.

const PANEL = ".cards-panel";
const ONCE = `${PANEL} button:not(.cards-repeat)`;

// Stop Jupyter from treating our keys as shortcuts ("d d" deletes the cell). Notebook 7 sees a key
// before we do, so stopping the event is not enough: the target needs this attribute. Ctrl and Cmd
// shortcuts, such as Ctrl+S, still work from our buttons, but not from the board.
const keepFromJupyter = ({ target, ctrlKey, metaKey }) => {
  const keep = target.matches(".cards-pad") || !(ctrlKey || metaKey);
  target.toggleAttribute("data-lm-suppress-shortcuts", keep);
};

// Enter in a text box sends its text to Python, and then presses the box's button.
const submit = (input) => {
  input.dispatchEvent(new Event("change", { bubbles: true }));
  input.closest(".cards-form").querySelector("button").click();
};

const TYPING = "textarea, input:not([type=checkbox]), [contenteditable=true]";
const padOf = (top) => [...(top?.querySelectorAll(".cards-pad:not([inert])") ?? [])].find((pad) => pad.offsetParent);

// Give the board a key that was pressed elsewhere in its table, unless the key has a use there.
const passToBoard = (event, pad) => {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (!pad || target.matches(`.cards-pad, ${TYPING}`) || altKey) return;
  const isArrow = key.startsWith("Arrow") && !target.closest("select, input, .cards-drawer");
  if (!(ctrlKey || metaKey ? /^z$/i.test(key) : isArrow || /^[a-z?]$/i.test(key))) return;
  target.toggleAttribute("data-lm-suppress-shortcuts", true);
  setTimeout(() => target.removeAttribute("data-lm-suppress-shortcuts"));
  event.preventDefault();
  event.stopPropagation();
  if (isArrow || /^[fg]$/i.test(key)) pad.focus({ preventScroll: true }); // these use its cursor
  pad.dispatchEvent(new KeyboardEvent("keydown", event));
};

// A click on a table's text or margin must leave the focus in the table, and not give it to the cell.
const makeFocusable = (target) => {
  const top = target.closest?.(".cards-top");
  if (padOf(top)) top.tabIndex = -1;
};

// A button that is disabled or hidden drops the focus, as Undo does when nothing is left to undo.
let lastFocused = null;
const onFocus = ({ target }) => makeFocusable((lastFocused = target));
const tableThatDroppedFocus = () => (lastFocused?.disabled || !lastFocused?.offsetParent ? lastFocused?.closest?.(".cards-top") : null);

const onKey = (event) => {
  if (event.target === document.body) tableThatDroppedFocus()?.focus({ preventScroll: true });
  const { key, repeat } = event;
  const target = event.target === document.body ? document.activeElement : event.target;
  const full = document.querySelector(".cards-full");
  if (full && !full.contains(target)) {
    // The focus is in the notebook behind the full window, where keys would act unseen.
    target.toggleAttribute("data-lm-suppress-shortcuts", true);
    setTimeout(() => target.removeAttribute("data-lm-suppress-shortcuts"));
    [...full.querySelectorAll(".cards-pad")].find((pad) => pad.offsetParent)?.focus();
    if (key === "Escape") toggleFull(full);
    return event.preventDefault();
  }
  if (!target.closest?.(PANEL)) return;
  keepFromJupyter(event);
  if (key === "Escape" && !target.matches(".cards-pad")) backOut(target); // from sizing.js
  if (key === "Enter" && repeat && target.matches(ONCE)) event.preventDefault();
  if (key === "Enter" && !repeat && target.matches(".cards-form input")) submit(target);
  passToBoard(event, padOf(target.closest(".cards-top")));
};

// The box's text may be out of date, so copy the code that Python sends in reply to this press.
// Safari allows a clipboard write only during the press, so we write a promise of the text.
const copy = (input) => {
  input.select();
  const answer = new Promise((resolve) => input.closest(".cards-top").addEventListener("cards-copy", resolve, { once: true }));
  const text = answer.then(({ detail }) => {
    input.value = detail;
    input.select();
    return new Blob([detail], { type: "text/plain" });
  });
  navigator.clipboard?.write?.([new ClipboardItem({ "text/plain": text })]).catch(() => {});
};

// With nothing in its box, Paste asks for the clipboard, and then presses itself again.
const paste = async (button, box) => {
  box.value = await (navigator.clipboard?.readText() ?? Promise.reject()).catch(() => "");
  box.dispatchEvent(new Event("change", { bubbles: true }));
  box.value ? button.click() : box.focus();
};

const onClick = (event) => {
  const button = event.target.closest?.(ONCE);
  if (!button) return;
  const box = button.matches(".cards-paste") && button.closest(".cards-drawer").querySelector("textarea");
  if (event.detail > 1 || (box && !box.value)) event.stopPropagation();
  if (event.detail > 1) return;
  if (box && !box.value) paste(button, box);
  if (button.matches(".cards-fill")) toggleFull(button);
  if (button.closest(".cards-drawer:focus-within") && button.matches(".cards-close")) {
    button.closest(".cards-top").querySelector(".cards-handle.cards-open")?.focus();
  }
  if (button.closest(".cards-copy")) copy(button.closest(".cards-copy").querySelector("input"));
};

const [LEAST_DRAWER, ROOMY_DRAWER] = [240, 420];

// A board's drawer fills the part of the table that is on the screen, so that the page need not
// scroll. One that lies over the felt stops at the felt's foot, clear of the message line. If most of
// the table has scrolled off the top of the screen, the drawer hangs below it.
const drawerRoom = (drawer, stage) => {
  const table = drawer.offsetParent.getBoundingClientRect();
  const felt = stage.getBoundingClientRect();
  const screen = (!filled(drawer) && scroller(drawer)?.getBoundingClientRect()) || { top: 0, bottom: innerHeight };
  const foot = drawer.getBoundingClientRect().left >= felt.right ? table.bottom : felt.bottom;
  const top = Math.max(table.top, screen.top);
  const roomy = top + Math.min(ROOMY_DRAWER, foot - table.top);
  const bottom = Math.max(Math.min(Math.max(foot, roomy), screen.bottom), top + LEAST_DRAWER);
  return { top: top - table.top, height: bottom - top, overhang: bottom - table.bottom };
};

const placeDrawer = (drawer, { top, height, overhang }) => {
  const edges = overhang > 0 ? { top: `${top}px`, bottom: "auto" } : { top: "auto", bottom: `${-overhang}px` };
  Object.assign(drawer.style, edges, { maxHeight: `${height}px` });
  // The table's margin makes room for the overhang, which the cell would otherwise cut off.
  drawer.offsetParent.style.setProperty("--cards-overhang", `${Math.max(overhang, 0)}px`);
};

const stageBeside = (drawer) => drawer.parentElement.querySelector(".cards-stage");

// Any other drawer opens under its button.
const onOpened = ({ target, animationName }) => {
  if (animationName !== "cards-open") return;
  if (stageBeside(target)) placeDrawer(target, drawerRoom(target, stageBeside(target)));
  else if (target.closest(".cards-top")?.matches(":focus-within")) target.scrollIntoView({ block: "nearest" });
};

// A drawer that opened in little room grows as more of its table scrolls into view.
const onScroll = () => {
  for (const drawer of document.querySelectorAll(".cards-drawer:not(.lm-mod-hidden)")) {
    const room = drawer.offsetParent && stageBeside(drawer) && drawerRoom(drawer, stageBeside(drawer));
    if (room && room.height > parseFloat(drawer.style.maxHeight) + 1) placeDrawer(drawer, room);
  }
};

// Tick each clock from `data-from` to `data-to`, in seconds, without asking Python.
const tick = () => {
  for (const time of document.querySelectorAll(`${PANEL} time[data-from]`)) {
    const [from, to] = [+time.dataset.from, +time.dataset.to];
    const gone = Math.floor((Date.now() - (time.since ??= Date.now())) / 1000);
    const now = from + Math.sign(to - from) * Math.min(gone, Math.abs(to - from));
    const text = `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`;
    if (time.textContent !== text) time.textContent = text;
  }
};

if (!window.cardsControls) {
  window.cardsControls = true;
  addEventListener("keydown", onKey, true);
  addEventListener("mousedown", ({ target }) => makeFocusable(target), true);
  addEventListener("focusin", onFocus, true);
  addEventListener("click", onClick, true);
  addEventListener("animationstart", onOpened, true);
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  setInterval(tick, 250);
}
