// How our buttons and text boxes behave, set up once for the page.

const PANEL = ".cards-panel";
const ONCE = `${PANEL} button:not(.cards-repeat)`;

// Jupyter would take "d d" to mean "delete this cell". Notebook 7 hears a key before we do, so
// stopping the event is not enough: its target needs this attribute. From our buttons, but not
// from the board, chords such as Ctrl+S get through.
const keepFromJupyter = ({ target, ctrlKey, metaKey }) => {
  const keep = target.matches(".cards-pad") || !(ctrlKey || metaKey);
  target.toggleAttribute("data-lm-suppress-shortcuts", keep);
};

// Leaving a box only tells Python its text. Enter tells it, and then presses the box's button.
const submit = (input) => {
  input.dispatchEvent(new Event("change", { bubbles: true }));
  input.closest(".cards-form").querySelector("button").click();
};

const onKey = (event) => {
  const { target, key, repeat } = event;
  if (!target.closest?.(PANEL)) return;
  keepFromJupyter(event);
  if (key === "Enter" && repeat && target.matches(ONCE)) event.preventDefault();
  if (key === "Enter" && !repeat && target.matches(".cards-form input")) submit(target);
};

const copy = (input) => {
  input.select();
  navigator.clipboard?.writeText(input.value).catch(() => {});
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
  if (button.closest(".cards-copy")) copy(button.closest(".cards-copy").querySelector("input"));
};

if (!window.cardsControls) {
  window.cardsControls = true;
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick, true);
}
