// The page's end of the channel to runtime.js, which carries Python's progress, files and Stop.

import { pause } from "./dom.js";
import { Notice } from "./notice.js";

const PATIENCE_MS = 3000; // how long a cell has to obey Stop, before Python is killed
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export class Python {
  constructor(panel, line, files) {
    Object.assign(this, { panel, line, files, session: panel.sessionContext });
    this.notice = new Notice(panel, "patience-first");
    this.news = new Notice(panel, "patience-news");
    line.onmessage = ({ data }) => this[data.kind](data);
    this.session.statusChanged.connect((_, status) => {
      if (status !== "idle") return;
      this.isStopping = false;
      if (this.isLoading && this.isStarted) this.notice.hide((this.isLoading = false));
    });
    this.session.kernelChanged.connect((_, { newValue: kernel }) => {
      if (!kernel) return;
      const cancelTheRest = kernel.interrupt.bind(kernel); // which is all that JupyterLite can do
      kernel.interrupt = () => this.stop(cancelTheRest().catch(() => {}));
    });
  }

  async stop() {
    if (this.isStopping || this.isLoading || this.session.session.kernel.status !== "busy") return;
    this.isStopping = true;
    this.panel.node.dispatchEvent(new Event("patience-stopping"));
    for (let waited = 0; waited < PATIENCE_MS && this.isStopping; waited += 100) await pause(100);
    if (!this.isStopping) return;
    this.isStopping = false;
    this.panel.node.dispatchEvent(new Event("patience-forced"));
    this.news.tell("That cell would not stop, so Python has been started afresh. Your games and files are kept.");
    await this.session.restartKernel();
  }

  unkept(error) {
    this.news.tell(`This browser is not keeping your work (${error.message || error.name}). Before you leave, use Download my work, under Contents.`);
  }

  async pack() {
    return new Blob([await this.ask()], { type: "application/zip" });
  }

  async unpack(file) {
    const words = await this.ask(new Uint8Array(await file.arrayBuffer()));
    if (words.startsWith("Taken") && !(await this.files.queue)) throw new Error("this browser would not keep it");
    return words;
  }

  async ask(bytes) {
    while (!this.isStarted && this.line.onmessage) await pause(100);
    if (!this.isStarted) throw new Error("Python could not be loaded");
    this.line.postMessage({ kind: "work", bytes });
    const { ok, result } = await new Promise((resolve) => (this.worked = resolve));
    if (!ok) throw new Error(result);
    return result;
  }

  // Messages from runtime.js

  loading({ done, total }) {
    [this.isLoading, this.isStarted] = [true, false];
    this.worked?.({ ok: false, result: "Python was started afresh, so try again" });
    const words = done < total ? `Fetching Python: ${megabytes(done)} of ${megabytes(total)} MB.` : "Starting Python.";
    this.notice.show(`${words} Read on: the tables are pictures until it is ready.`, { busy: true });
  }

  failed({ why }) {
    this.line.onmessage = null;
    const words = `Python could not be loaded (${why}). The tables are still pictures, and your games are kept.`;
    this.notice.show(words, { buttons: { "Try again": () => location.reload() } });
  }

  async started() {
    this.line.postMessage({ kind: "files", files: await this.files.all() });
    this.isStarted = true;
  }

  wrote({ files }) {
    this.files.store(files);
  }

  busy({ flag }) {
    if (this.isStopping) URL.revokeObjectURL(flag);
  }

  working({ title, done, total }) {
    const words = `${title}: ${done} of ${total} deals`;
    // Reuse the button. A new one for each report could vanish in the middle of a press.
    if (done && this.notice.isBusy) this.notice.node.firstChild.textContent = words;
    else this.notice.show(words, { busy: true, buttons: { Stop: () => this.session.session.kernel.interrupt() } });
  }

  finished() {
    this.notice.hide();
  }
}
