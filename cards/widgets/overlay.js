// Lies over a board's canvas and sends clicks and keys to Python. The canvas's own events
// would trap the wheel and Tab, miss taps, and send a message for every mouse movement.

const DRAG_PIXELS = 12;
const LEAST_ROOM = 400; // in a lower window it is better to scroll than to shrink
const NARROW = 560;

const send = (model, message) => {
  try {
    model.send(message);
  } catch {
    // The widget has been closed, or its kernel has gone.
  }
};

export default () => {
  let views = 0;
  return {
    initialize({ model }) {
      setTimeout(redrawLostOutputs, LAST_LOOK_MS, model.widget_manager); // from reload.js
      // A board that is never displayed should not keep its bitmap either.
      const timer = setTimeout(() => views || send(model, { event: "hidden" }), 4000);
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
      if (model.get("passive")) {
        pad.inert = true;
        el.setAttribute("role", "img");
        const label = () => el.setAttribute("aria-label", model.get("label"));
        model.on("change:label", label);
        label();
      }

      const listening = new AbortController();
      const on = (target, name, handler) =>
        target.addEventListener(name, handler, { signal: listening.signal });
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
      let dragging = false;
      const far = (event) =>
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;

      const startDrag = () => {
        dragging = true;
        send(model, { event: "drag" });
      };

      // A tap arrives as a mousedown too, once the browser knows that it is not a scroll.
      on(pad, "mousedown", (event) => {
        if (event.button !== 0) return;
        send(model, { event: "press", ...point(event), double: event.detail > 1 });
        [press, held, dragging] = [event, null, false];
        event.preventDefault();
        event.stopPropagation();
        quietly(() => pad.focus({ preventScroll: true, focusVisible: false }));
      });
      on(window, "mousemove", (event) => {
        if (press && !dragging && far(event)) startDrag();
        if (!press || !dragging || !held) return;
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
        if (!press) return;
        if (!dragging && far(event)) startDrag();
        const [from, to] = [point(press), point(event)];
        send(model, { event: dragging ? "drop" : "release", ...to, dx: to.x - from.x, dy: to.y - from.y });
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
        if (event.repeat && /^(d|f|Enter| )$/i.test(event.key)) return; // one press, one move
        send(model, { event: "key", key: undo ? (event.shiftKey ? "r" : "u") : event.key });
      });
      // Only a reader who tabs in is shown the cursor at once.
      let quiet = false;
      const quietly = (action) => {
        quiet = true;
        action();
        quiet = false;
      };
      on(pad, "focus", () => quiet || !pad.matches(":focus-visible") || send(model, { event: "focus" }));
      on(pad, "blur", () => send(model, { event: "blur" }));

      const takeFocus = () => {
        quietly(() => pad.focus({ preventScroll: true }));
        el.closest(".cards-top")?.scrollIntoView({ block: "nearest" });
      };
      const hear = (message) => {
        if ("held" in message) held = message.held;
        // The same words twice would not be read again.
        if (message.say) voice.textContent = message.say + (voice.textContent === message.say ? " " : "");
        if (message.focus) setTimeout(takeFocus, 50);
        if (message.roll_call) measure(true);
      };
      model.on("msg:custom", hear);

      const motion = matchMedia("(prefers-reduced-motion: reduce)");
      const page = () => el.closest(".jp-WindowedPanel-outer") ?? document.documentElement;
      const sizes = new ResizeObserver(() => measure());
      let [room, told] = [{}, ""];
      // The room for the board is the window's, less what the stylesheet sets aside for controls.
      const measure = (tell = false) => {
        const stage = el.parentElement;
        const width = stage?.parentElement?.clientWidth;
        if (width) {
          const controls = parseFloat(getComputedStyle(stage).getPropertyValue("--cards-controls"));
          const seen = Math.min(page().clientHeight, innerHeight);
          room = { narrow: width < NARROW, height: Math.max(seen - (controls || 0), LEAST_ROOM) };
          stage.style.setProperty("--cards-room", room.narrow ? "9999px" : `${room.height}px`);
          const top = stage.closest(".cards-top"); // its drawers end where the board does
          const below = top?.getBoundingClientRect().bottom - stage.getBoundingClientRect().bottom;
          top?.style.setProperty("--cards-below", `${below}px`);
        }
        const message = { event: "shown", calm: motion.matches, ...room };
        if (tell || told !== JSON.stringify(message)) send(model, message);
        told = JSON.stringify(message);
      };
      const arrival = new ResizeObserver(() => {
        if (!el.isConnected) return;
        arrival.disconnect();
        for (const box of [page(), el.parentElement.parentElement]) sizes.observe(box);
      });
      arrival.observe(el);
      on(motion, "change", () => measure());
      on(window, "focus", () => measure(true)); // another tab may have had another size
      measure();

      return () => {
        listening.abort();
        sizes.disconnect();
        arrival.disconnect();
        clearInterval(settling);
        model.off("msg:custom", hear);
        views -= 1;
        if (!views) send(model, { event: "hidden" });
      };
    },
  };
};
