// Lies over a board's canvas and sends clicks and keys to Python. The canvas's own events
// would trap the wheel and Tab, miss taps, and send a message for every mouse movement.

const DRAG_PIXELS = 12;

// Jupyter would take "d d" to mean "delete this cell". Notebook 7 hears a key before we do, so
// stopping the event is not enough: its target needs this attribute. From our buttons, but not
// from the board, chords such as Ctrl+S get through.
const keepFromJupyter = ({ target, ctrlKey, metaKey }) => {
  if (!target.closest?.(".cards-panel")) return;
  const keep = target.matches(".cards-pad") || !(ctrlKey || metaKey);
  target.toggleAttribute("data-lm-suppress-shortcuts", keep);
};

export default () => {
  let views = 0;
  return {
    initialize({ model }) {
      setTimeout(redrawLostOutputs, LAST_LOOK_MS, model.widget_manager); // from reload.js
      // A board that is never displayed should not keep its bitmap either.
      const timer = setTimeout(() => views || model.send({ event: "hidden" }), 4000);
      return () => clearTimeout(timer);
    },

    render({ model, el }) {
      views += 1;
      el.classList.add("cards-overlay");
      const pad = Object.assign(document.createElement("div"), { className: "cards-pad", tabIndex: 0 });
      pad.setAttribute("role", "application");
      pad.setAttribute("aria-label", model.get("label"));
      const voice = Object.assign(document.createElement("div"), { className: "cards-voice" });
      voice.setAttribute("role", "status");
      el.append(pad, voice);

      const listening = new AbortController();
      const on = (target, name, handler, capture = false) =>
        target.addEventListener(name, handler, { signal: listening.signal, capture });
      on(window, "keydown", keepFromJupyter, true);
      const canvas = () => el.parentElement?.querySelector(":scope > canvas");
      const settle = () => canvas() && (canvas().inert = true);
      const settling = setInterval(() => el.isConnected && settle() && clearInterval(settling), 30);

      // Both coordinates are fractions of the width, since the height may change under a click.
      const point = (event) => {
        const { left, top, width } = pad.getBoundingClientRect();
        return { x: (event.clientX - left) / width, y: (event.clientY - top) / width };
      };

      let press = null; // where the button went down
      let held = null; // the cards in hand, as [x, y, width, height]
      let ghost = null;
      const far = (event) =>
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;

      // A tap arrives as a mousedown too, once the browser knows that it is not a scroll.
      on(pad, "mousedown", (event) => {
        if (event.button !== 0) return;
        model.send({ event: "click", ...point(event), double: event.detail === 2 });
        [press, held] = [event, null];
        event.preventDefault();
        event.stopPropagation();
        quietly(() => pad.focus({ preventScroll: true, focusVisible: false }));
      });
      on(window, "mousemove", (event) => {
        if (!press || !held || !(ghost || far(event))) return;
        if (!ghost) {
          const source = canvas();
          const [x, y, width, height] = held.map((part) => part * source.width);
          ghost = Object.assign(document.createElement("canvas"), { width, height });
          ghost.getContext("2d").drawImage(source, -x, -y);
          const [left, top, across] = held.map((part) => `${part * pad.clientWidth}px`);
          Object.assign(ghost.style, { left, top, width: across });
          pad.append(ghost);
        }
        const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
        ghost.style.transform = `translate(${dx}px, ${dy}px)`;
      });
      on(window, "mouseup", (event) => {
        if (press && far(event)) model.send({ event: "release", ...point(event) });
        ghost?.remove();
        press = ghost = null;
      });

      on(pad, "keydown", (event) => {
        if (event.key === "Tab") return;
        event.stopPropagation();
        const chord = event.ctrlKey || event.metaKey || event.altKey;
        const undo = chord && !event.altKey && event.key.toLowerCase() === "z";
        if (!undo && (chord || /^(F\d+|Page.*|Shift)$/.test(event.key))) return; // the browser's
        event.preventDefault();
        model.send({ event: "key", key: undo ? (event.shiftKey ? "r" : "u") : event.key });
      });
      // Only a reader who tabs in is shown the cursor at once.
      let quiet = false;
      const quietly = (action) => {
        quiet = true;
        action();
        quiet = false;
      };
      on(pad, "focus", () => quiet || !pad.matches(":focus-visible") || model.send({ event: "focus" }));
      on(pad, "blur", () => model.send({ event: "blur" }));

      const takeFocus = () => {
        quietly(() => pad.focus({ preventScroll: true }));
        const controls = el.closest(".cards-panel")?.parentElement.firstElementChild;
        controls?.scrollIntoView({ block: "nearest" });
      };
      const hear = (message) => {
        if ("held" in message) held = message.held;
        // The same words twice would not be read again.
        if (message.say) voice.textContent = message.say + (voice.textContent === message.say ? " " : "");
        if (message.focus) setTimeout(takeFocus, 50);
      };
      model.on("msg:custom", hear);

      const motion = matchMedia("(prefers-reduced-motion: reduce)");
      const shown = () => model.send({ event: "shown", calm: motion.matches });
      on(motion, "change", shown);
      shown();

      return () => {
        listening.abort();
        clearInterval(settling);
        model.off("msg:custom", hear);
        views -= 1;
        try {
          if (!views) model.send({ event: "hidden" });
        } catch {
          // The widget was closed, and has given back its bitmap already.
        }
      };
    },
  };
};
