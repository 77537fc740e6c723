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

const onClick = (event) => event.detail > 1 && event.target.closest?.(ONCE) && event.stopPropagation();

if (!window.cardsControls) {
  window.cardsControls = true;
  addEventListener("keydown", onKey, true);
  addEventListener("click", onClick, true);
}
