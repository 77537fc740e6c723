// A one-line message that floats over a notebook. A notebook's messages are stacked.

import { button, make } from "./dom.js";

// reading.css leaves room for the stack after the last cell, so that all the text can scroll clear of it.
function addStack(panel) {
  const stack = panel.appendChild(make("div", { className: "patience-notices" }));
  new ResizeObserver(() => panel.style.setProperty("--patience-notices", `${stack.offsetHeight}px`)).observe(stack);
  return stack;
}

export class Notice {
  changes = 0; // so that a message that took time to compose can tell that it is out of date

  constructor({ node: panel }, look) {
    const stack = panel.querySelector(":scope > .patience-notices") ?? addStack(panel);
    this.node = stack.appendChild(make("div", { className: `patience-notice ${look}`, role: "status", hidden: true }));
    this.seen = new Promise((resolve) => {
      const eye = new IntersectionObserver((entries) => {
        if (entries.some((entry) => entry.isIntersecting)) resolve(eye.disconnect());
      });
      eye.observe(panel);
    });
  }

  get isBusy() {
    return !this.node.hidden && this.node.classList.contains("patience-busy");
  }

  // `buttons` maps each title to its action. Only the first press counts, until the next message.
  show(words, { busy = false, buttons = {} } = {}) {
    const once = (press) => () => {
      for (const other of this.node.querySelectorAll("button")) other.disabled = true;
      press();
    };
    this.node.replaceChildren(make("span", {}, words), ...Object.entries(buttons).map(([title, press]) => button(title, once(press))));
    this.node.classList.toggle("patience-busy", busy);
    this.node.hidden = false;
    this.changes += 1;
  }

  // Shows a message that the reader only has to dismiss.
  tell(words) {
    this.show(words, { buttons: { OK: () => this.hide() } });
  }

  hide() {
    this.node.hidden = true;
    this.changes += 1;
  }
}
