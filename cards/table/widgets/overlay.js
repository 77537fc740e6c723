// Lies over a board's canvas and sends clicks and keys to Python. The canvas's own events
// would trap the wheel and Tab, miss taps, and send a message for every mouse movement.

const DRAG_PIXELS = 12;
const DOUBLE_TAP = { ms: 350, pixels: 24 };
const CHEER_MS = 3500;
// Time for Jupyter to render the widget changes that came with a message.
const RENDER_DELAY_MS = 60;

const send = (model, message) => {
  try {
    model.send(message);
  } catch {
    // The widget has been closed, or its kernel has gone.
  }
};

// Tell Python when the canvas has drawn all that it has been sent. ipycanvas has no public way to ask.
const confirmDrawn = async (model, { confirm, manager }) => {
  await (await model.widget_manager.get_model(manager)).currentProcessing;
  send(model, { event: "drawn", number: confirm });
};

// Confetti of suit signs, for a win.
const cheer = (pad) => {
  for (let n = 0; n < pad.clientWidth / 20; n++) {
    const sign = Object.assign(document.createElement("i"), { className: "cards-cheer", ariaHidden: true });
    const [left, delay, turn] = [Math.random() * 96, Math.random() * 1.2, Math.random() * 720 - 360];
    sign.textContent = "♥♣♦♠"[n % 4];
    sign.style.cssText = `left: ${left}%; animation-delay: ${delay}s; --turn: ${turn}deg`;
    pad.append(sign);
    setTimeout(() => sign.remove(), CHEER_MS);
  }
};

export default () => {
  let views = 0;
  return {
    initialize({ model }) {
      setTimeout(redrawLostOutputs, POLL_WAIT_MS, model.widget_manager); // from reload.js
      // A board that is never displayed should not keep its bitmap either.
      const timer = setTimeout(() => views || send(model, { event: "hidden" }), 4000);
      return () => clearTimeout(timer);
    },

    render({ model, el }) {
      views += 1;
      el.classList.add("cards-overlay");
      const pad = Object.assign(document.createElement("div"), { className: "cards-pad", tabIndex: 0 });
      pad.setAttribute("role", "application");
      const voice = Object.assign(document.createElement("div"), { className: "cards-voice" });
      voice.setAttribute("role", "status");
      el.append(pad, voice);
      if (model.get("passive")) {
        pad.inert = true;
        el.setAttribute("role", "img");
      }
      const label = () => (model.get("passive") ? el : pad).setAttribute("aria-label", model.get("label"));
      model.on("change:label", label);
      label();

      const listening = new AbortController();
      const on = (target, name, handler) =>
        target.addEventListener(name, handler, { signal: listening.signal, passive: false });
      const canvases = () => [...(el.parentElement?.querySelectorAll(":scope > canvas") ?? [])];
      const settle = () => canvases().map((canvas) => (canvas.inert = true)).length > 1 || !el.closest(".cards-stage");
      const settling = setInterval(() => el.isConnected && settle() && clearInterval(settling), 30);

      // Both coordinates are fractions of the width, since the height may change under a click.
      const point = ({ clientX, clientY }) => {
        const { left, top, width } = pad.getBoundingClientRect();
        return { x: (clientX - left) / width, y: (clientY - top) / width };
      };

      // Python paints the dragged cards on a clear canvas, and we move that.
      let press = null; // where the button or the finger went down
      let dragging = false;
      const begin = (at) => ([press, dragging] = [point(at), false]);
      const follow = (at) => {
        const to = point(at);
        const [dx, dy] = [to.x - press.x, to.y - press.y];
        if (!dragging && Math.hypot(dx, dy) * pad.clientWidth > DRAG_PIXELS) {
          dragging = true;
          send(model, { event: "drag", ...press });
        }
        const moved = `translate(${dx * pad.clientWidth}px, ${dy * pad.clientWidth}px)`;
        if (dragging) canvases()[1].style.transform = moved;
        return { ...to, dx, dy };
      };
      const end = (at) => {
        const where = follow(at);
        send(model, { event: dragging ? "drop" : "release", ...where });
        press = null;
      };

      const pressAt = (at, double) => {
        begin(at);
        send(model, { event: "press", ...press, double });
        quietly(() => pad.focus({ preventScroll: true, focusVisible: false }));
      };
      on(pad, "mousedown", (event) => {
        if (event.button !== 0) return;
        pressAt(event, event.detail > 1);
        event.preventDefault();
        event.stopPropagation();
      });
      on(window, "mousemove", (event) => press && follow(event));
      on(window, "mouseup", (event) => press && end(event));

      // A finger drags a card that can move, and from anywhere else scrolls the page. Where the page
      // cannot scroll, it drags any card. We recognise taps ourselves, because a browser sends no
      // mouse events for a tap that has slipped a little on a card.
      let [finger, lastTap] = [null, null];
      const place = ({ clientX, clientY }) => ({ clientX, clientY, time: performance.now() });
      const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      on(pad, "touchstart", ({ touches }) => {
        if (touches.length > 1) return (finger = null);
        finger = place(touches[0]);
        const { x, y } = point(finger);
        const isOn = ([left, top, w, h]) => left <= x && x <= left + w && top <= y && y <= top + h;
        const canScroll = !filled(pad) || filled(pad).scrollHeight > filled(pad).clientHeight;
        if (!canScroll || model.get("hand").grips?.some(isOn)) begin(finger);
      });
      on(pad, "touchmove", (event) => {
        if (finger && apart(finger, event.touches[0]) > DRAG_PIXELS) finger = null;
        if (!press || event.touches.length > 1) return;
        event.preventDefault();
        follow(event.touches[0]);
      });
      on(pad, "touchend", (event) => {
        if (press && dragging) return end(event.changedTouches[0]);
        press = null;
        if (!finger || !event.cancelable) return; // it scrolled the page, or stopped it scrolling
        event.preventDefault();
        const isSoon = lastTap && finger.time - lastTap.time < DOUBLE_TAP.ms;
        pressAt(finger, Boolean(isSoon) && apart(finger, lastTap) < DOUBLE_TAP.pixels);
        end(finger);
        lastTap = place(finger);
      });
      on(pad, "touchcancel", ({ changedTouches }) => (press && dragging ? end(changedTouches[0]) : (press = null)));
      // A finger that rests on a card before it drags must not open Jupyter's menu.
      on(pad, "contextmenu", (event) => {
        if (event.pointerType !== "touch") return;
        event.preventDefault();
        event.stopPropagation();
      });

      on(pad, "keydown", (event) => {
        if (event.key === "Tab") return;
        event.stopPropagation();
        if (event.key === "Escape" && !model.get("hand").holding && backOut(pad)) return;
        const chord = event.ctrlKey || event.metaKey || event.altKey;
        const undo = chord && !event.altKey && event.key.toLowerCase() === "z";
        // Leave these keys to the browser.
        if (!undo && (chord || /^(F\d+|Page.*|Shift)$/.test(event.key))) return;
        event.preventDefault();
        if (event.repeat && /^(d|f|Enter| )$/i.test(event.key)) return; // one press, one move
        send(model, { event: "key", key: undo ? (event.shiftKey ? "r" : "u") : event.key });
      });
      // Report focus only when it comes from Tab, so that a click does not show the keyboard
      // cursor.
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
      const board = () => el.closest(".cards-board");
      // Scroll the message into view, but only if the keyboard focus is in this table.
      const showMessage = () =>
        el.closest(".cards-top")?.matches(":focus-within") &&
        board()?.querySelector(".cards-say")?.scrollIntoView({ block: "nearest" });
      const ask = () => board()?.querySelector(".cards-foot input")?.focus({ preventScroll: true });
      const onMessage = (message) => {
        // A live region ignores unchanged text, so a repeated message gets a trailing space.
        if (message.say) voice.textContent = message.say + (voice.textContent === message.say ? " " : "");
        if (message.urgent) setTimeout(showMessage, RENDER_DELAY_MS);
        if (message.ask) setTimeout(ask, RENDER_DELAY_MS);
        if (message.focus) setTimeout(takeFocus, RENDER_DELAY_MS);
        if (message.cheer && !motion.matches) cheer(pad);
        if ("copy" in message) el.dispatchEvent(new CustomEvent("cards-copy", { detail: message.copy, bubbles: true }));
        if (message.confirm) confirmDrawn(model, message);
        if (message.ping) measure(true);
      };
      model.on("msg:custom", onMessage);

      const motion = matchMedia("(prefers-reduced-motion: reduce)");
      const sizes = new ResizeObserver(() => measure());
      let [room, lastSent] = [{}, ""];
      const measure = (force = false) => {
        room = fitStage(el.parentElement) ?? room; // from sizing.js
        const message = { event: "shown", reduced_motion: motion.matches, ...room };
        if (force || lastSent !== JSON.stringify(message)) send(model, message);
        lastSent = JSON.stringify(message);
      };
      const arrival = new ResizeObserver(() => {
        if (!el.isConnected) return;
        arrival.disconnect();
        for (const box of [scroller(el), el.parentElement.parentElement]) if (box) sizes.observe(box);
      });
      arrival.observe(el);
      on(motion, "change", () => measure());
      on(window, "resize", () => measure());
      on(window, "focus", () => measure(true)); // another tab may have had another size
      measure();

      return () => {
        listening.abort();
        sizes.disconnect();
        arrival.disconnect();
        clearInterval(settling);
        model.off("msg:custom", onMessage);
        model.off("change:label", label);
        views -= 1;
        if (!views) send(model, { event: "hidden" });
      };
    },
  };
};
