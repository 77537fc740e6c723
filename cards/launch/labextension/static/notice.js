// A one-line message that floats over a notebook. A notebook's messages are stacked.

import { button, make } from "./dom.js";

export class Notice {
  constructor({ node: panel }, look) {
    const stack = panel.querySelector(":scope > .patience-notices") ?? panel.appendChild(make("div", { className: "patience-notices" }));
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
  }

  // Shows a message that the reader only has to dismiss.
  tell(words) {
    this.show(words, { buttons: { OK: () => this.hide() } });
  }

  hide() {
    this.node.hidden = true;
  }
}
