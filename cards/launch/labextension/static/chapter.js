// Wakes a chapter: runs its cells in place, so that its still pictures become live tables.
// It also makes sure that a cell runs only after the earlier cells that it needs.

import { isOutdated, isUnedited, knownCode, nameInBook, noteRun, source } from "./book.js";
import { pause } from "./dom.js";
import { KERNEL, mayWake, recall, remember } from "./host.js";
import { Notice } from "./notice.js";
import { put, take } from "./outputs.js";
import { holdPlace } from "./page.js";
import { Saving } from "./saving.js";
import { MARK, WIDGET } from "./stills.js";
import { restore } from "./work.js";

const STILL = "The tables are still pictures.";
const FADED = "Faded tables are still pictures.";
const LONG_RUN_MS = 1000;

const showsTable = (output) => output.metadata?.[MARK] || output.data?.[WIDGET];
const isInterrupt = (ename = "") => ename.includes("KeyboardInterrupt");
const hasTag = (cell, tag) => !!cell.model.getMetadata("tags")?.includes(tag);

// Waking skips a slow cell, so no other cell may depend on one.
export const isOnRequest = (cell) => hasTag(cell, "on-request");

export class Chapter {
  constructor(panel, lab) {
    Object.assign(this, { panel, lab, session: panel.sessionContext });
    this.notice = new Notice(panel, "patience-waking");
    this.running = new Notice(panel, "patience-running");
    this.stopNotice = new Notice(panel, "patience-stopped");
    this.news = new Notice(panel, "patience-news");
    this.saving = new Saving(panel, lab, this.news);
    this.asleep = new Set(); // the code cells that have not run in this kernel
    this.turn = 0; // incremented when the kernel is lost, to cancel a waking in progress
    this.runs = new Map(); // the running cells that the reader started, and what each showed before
    this.stopped = new Set(); // cells that were stopped by killing Python; only the reader reruns them
    this.codeRun = new Set(); // the text of each cell that has run in this page, without an error
    this.invited = false;

    panel.disposed.connect(() => ++this.turn);
    this.session.statusChanged.connect((_, status) => this.heard(status), panel);
    this.session.kernelChanged.connect((_, { oldValue, newValue }) => {
      // The reader chose this kernel. The notebook's metadata gets its name a moment later.
      if (oldValue && newValue && oldValue.name !== newValue.name) newValue.info.then(() => pause(500)).then(() => this.saving.now(true));
      this.start();
    }, panel);
    this.session.connectionStatusChanged.connect(() => this.checkLine(), panel);
    panel.node.addEventListener("patience-stopping", () => this.markStopped()); // by the host's own button
    // The host killed Python to stop a cell. The code that was live may run again.
    panel.node.addEventListener("patience-forced", () => {
      this.invited = true;
      this.stopped.add([...this.runs.keys()][0] ?? this.waking);
    });
    panel.node.addEventListener("click", ({ target }) => {
      if (this.isPutOff && !this.waking && target.closest(".patience-asleep .jp-OutputArea")) this.offer(STILL);
    });
    this.start();
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  get isAwake() {
    return this.attached && (this.hasTried || !this.asleep.size);
  }

  get hasFadedTables() {
    return this.cells().some((cell) => cell.hasClass("patience-asleep"));
  }

  hasRun(cell) {
    return this.isAwake || (this.attached && !this.asleep.has(cell));
  }

  heard(status) {
    // Do not wake after a crash: a cell that killed the kernel would kill it again, for ever.
    if (status === "autorestarting" && this.waking) this.crashed = true;
    const gone = ["restarting", "autorestarting", "dead"].includes(status);
    if (gone || (status === "starting" && this.attached)) this.start();
  }

  checkLine() {
    clearTimeout(this.lineTimer);
    const cut = () => this.kernel && this.kernel.connectionStatus !== "connected";
    if (!cut() && this.wasCut) this.start();
    this.wasCut = false;
    this.lineTimer = setTimeout(() => {
      if (this.panel.isDisposed || !cut() || !this.attached) return;
      this.wasCut = true;
      this.sleep();
      this.notice.show(`The book has stopped running. ${STILL} Open it again to carry on: your games are kept.`);
    }, 3000);
  }

  // Widgets with no kernel behind them would show as errors, so their still pictures replace them.
  sleep() {
    const cells = this.panel.content.widgets.filter((cell) => cell.model.type === "code" && source(cell.model).trim());
    this.attached = this.waking = this.hasTried = false;
    this.asleep = new Set(cells.filter((cell) => !isOnRequest(cell)));
    for (const [cell, { earlier }] of this.runs) if (!cell.isDisposed) put(cell.model, earlier);
    this.runs.clear();
    this.running.hide();
    holdPlace(this.panel);
    for (const cell of cells) {
      const { outputs, trusted } = take(cell.model);
      cell.toggleClass("patience-asleep", outputs.some(showsTable));
      if (!outputs.some((output) => output.data?.[WIDGET])) continue;
      const stills = outputs.filter((_, at) => outputs[at + 1]?.data?.[WIDGET]?.model_id !== ""); // release 0.2 saved a still and its widget as two outputs
      for (const output of stills) delete output.data?.[WIDGET];
      put(cell.model, { outputs: stills, trusted });
    }
    return ++this.turn;
  }

  woke(cell) {
    this.asleep.delete(cell);
    cell.removeClass("patience-asleep");
  }

  // The notebook's cells were replaced, so the names that the old ones defined must go.
  beginAgain() {
    return this.kernel ? this.session.restartKernel() : this.start();
  }

  async start() {
    if (this.panel.isDisposed) return;
    const turn = this.sleep();
    this.notice.show("Waking the tables…", { busy: true });
    try {
      await this.notice.seen; // a chapter in a background tab waits until it is shown
      const [isKnown] = await Promise.all([knownCode(this.lab, this.panel.context), this.kernelReady()]);
      if (turn !== this.turn) return;
      if (!this.kernel || this.kernel.status === "dead") return this.offer(STILL);
      const live = await recall(this.kernel);
      if (turn !== this.turn) return;
      this.attached = true;
      for (const cell of this.asleep) if (live.restore(cell.model) || this.stopped.has(cell)) this.woke(cell);
      // Another kernel might import a stranger's file from this folder, in place of ours.
      const isSafe = this.kernel.name === KERNEL && mayWake(this.lab);
      const mayRun = (cell) => (isSafe && isKnown(cell)) || (this.invited && this.codeRun.has(source(cell.model)));
      if (!this.asleep.size) this.notice.hide();
      else if (this.crashed) this.offer(`Python stopped while this chapter was waking. ${STILL}`);
      else if (this.cells().some(mayRun)) await this.wake(mayRun);
      else this.offer(STILL);
    } catch (error) {
      if (turn === this.turn) this.offer(`This chapter could not wake (${error.message}). ${STILL}`);
    } finally {
      if (turn === this.turn) this.invited = this.crashed = false;
    }
  }

  // A kernel that is being restarted reports "idle" as it ends, and must not be asked what is live.
  async kernelReady() {
    await this.session.ready;
    const isUp = () => !this.kernel || ["idle", "busy", "dead"].includes(this.kernel.status);
    while ((this.session.isRestarting || !isUp()) && !this.panel.isDisposed) await pause(20);
  }

  // Resolves to whether the kernel is ready.
  async attach() {
    const { specs } = this.session.specsManager;
    if (!this.kernel) await this.session.changeKernel({ name: specs?.kernelspecs[KERNEL] ? KERNEL : specs?.default });
    else if (this.kernel.status === "dead") await this.session.restartKernel();
    while (!this.attached && this.notice.isBusy && !this.panel.isDisposed) await pause(50);
    if (!this.attached) await this.start();
    return this.attached;
  }

  async offer(words) {
    const { lab, panel, turn } = this;
    const { changes } = this.notice;
    const isCurrent = () => turn === this.turn && changes === this.notice.changes;
    const buttons = { "Run this notebook to wake them": async () => (await this.attach()) && !this.waking && this.wake() };
    const [name, isAsPublished] = await Promise.all([nameInBook(lab, panel.context.path), isUnedited(lab, panel.context)]);
    const isEdited = name && !isAsPublished;
    const isInPlace = isEdited && name === lab.PathExt.basename(panel.context.path);
    if (isInPlace && (await isOutdated(lab, panel.context)) && isCurrent()) {
      const choices = { "Get the new lesson": () => restore(this), "Run my old copy": Object.values(buttons)[0] };
      return this.notice.show("This lesson has changed since you edited it. Your copy and your answers will be kept.", { buttons: choices });
    }
    if (isInPlace) buttons["Restore the book's chapter"] = () => restore(this);
    buttons["Not now"] = () => this.notice.hide((this.isPutOff = true));
    if (isCurrent()) this.notice.show(`${words}${isEdited ? " This copy has been edited, and the changes are all here. Restoring would keep them under another name." : ""}`, { buttons });
  }

  // Runs a cell at the reader's request.
  async ask(cell, execute = () => this.lab.execute(cell, this.session)) {
    const code = source(cell.model);
    this.saving.now(); // which may take in another tab's text for this very cell
    const earlier = () => this.cells().slice(0, this.cells().indexOf(cell)).filter((other) => this.asleep.has(other));
    const run = () => this.run(cell, execute);
    if (!this.attached && !(await this.attach())) return;
    while (this.waking && !cell.isDisposed && earlier().length) await pause(50);
    if (cell.isDisposed) return;
    if (source(cell.model) !== code) return this.stopNotice.tell("The cell changed while it waited for Python, so it was not run.");
    if (this.hasTried || !earlier().length) return run();
    const buttons = { "Run those, then this one": () => this.wake((other) => earlier().includes(other)).then(run), "Run only this one": run };
    this.notice.show("This cell may need those before it, which have not run yet.", { buttons });
  }

  cells() {
    return this.panel.content.widgets;
  }

  // A run that is stopped leaves the cell as it was.
  async run(cell, execute) {
    const { kernel, turn } = this;
    const code = source(cell.model);
    const buttons = { Stop: () => this.stop() };
    const timer = setTimeout(() => turn === this.turn && this.running.show("Running…", { busy: true, buttons }), LONG_RUN_MS);
    const before = { earlier: take(cell.model), count: cell.model.executionCount, wasFaded: cell.hasClass("patience-asleep") };
    const run = { ...(this.runs.get(cell) ?? before), isStopped: false };
    this.woke(cell);
    this.runs.set(cell, run);
    this.stopped.delete(cell);
    this.stopNotice.hide();
    if (!this.waking && !this.hasTried) this.offerTheRest();
    try {
      const reply = await execute();
      if (this.runs.get(cell) !== run || cell.isDisposed) return reply;
      if (run.isStopped || isInterrupt(reply?.content.ename)) this.takeBack(cell, run);
      else if (reply?.content.status === "ok") this.ran(kernel, cell, code);
      return reply;
    } catch (error) {
      if (!error.message.startsWith("Canceled")) throw error; // by a later run, or a restart
    } finally {
      clearTimeout(timer);
      if (this.runs.get(cell) === run) this.runs.delete(cell);
      if (!this.runs.size) this.running.hide();
      // What an edited chapter shows is the reader's own work too.
      if (!this.runs.size && !this.panel.isDisposed) isUnedited(this.lab, this.panel.context).then((is) => is || this.saving.now(true));
    }
  }

  ran(kernel, cell, code) {
    this.codeRun.add(code);
    remember(kernel, cell.model);
    noteRun(this.panel.context, cell.model.id, code);
  }

  // A survey catches an interrupt and returns what it has, so one may not end the cell.
  async stop() {
    this.markStopped();
    while (this.kernel && [...this.runs.values()].some((run) => run.isStopped)) await Promise.all([this.kernel.interrupt(), pause(LONG_RUN_MS)]);
  }

  markStopped() {
    for (const run of this.runs.values()) run.isStopped = true;
  }

  takeBack(cell, { earlier, count, wasFaded }) {
    put(cell.model, earlier);
    cell.model.executionCount = count;
    cell.toggleClass("patience-asleep", wasFaded);
    this.stopNotice.tell(earlier.outputs.length ? "Stopped. The cell shows what it showed before." : "Stopped.");
  }

  offerTheRest() {
    if (this.hasFadedTables && !this.isPutOff) this.offer(FADED);
    else this.notice.hide();
  }

  async wake(isWanted = () => true) {
    const { turn } = this;
    let failure = "";
    let hasSkipped = false; // if so, a later cell may fail only for want of the skipped one
    this.waking = true;
    this.notice.show("Waking the tables…", { busy: true });
    for (const cell of this.asleep) {
      if (cell.isDisposed) this.asleep.delete(cell);
      else hasSkipped ||= !isWanted(cell);
      if (cell.isDisposed || !isWanted(cell)) continue;
      const code = source(cell.model);
      const stored = take(cell.model);
      const settled = holdPlace(this.panel, cell);
      const stoppable = { busy: true, buttons: { Stop: () => this.kernel.interrupt() } };
      const timer = setTimeout(() => turn === this.turn && this.notice.show("Waking the tables…", stoppable), 5 * LONG_RUN_MS);
      this.waking = cell;
      const reply = this.lab.execute(cell, this.session).catch(() => null);
      const { future } = cell.outputArea;
      const { status, ename, evalue } = (await reply)?.content ?? {};
      clearTimeout(timer);
      const overtaken = !cell.isDisposed && cell.outputArea.future !== future; // the cell has been run again since
      if (status !== "ok" && (stored.outputs.length || hasSkipped) && !cell.isDisposed && !overtaken) put(cell.model, stored);
      if (turn !== this.turn || this.panel.isDisposed) return;
      if (status === "ok" || (ename && !isInterrupt(ename) && hasTag(cell, "raises-exception"))) {
        this.woke(cell);
        this.ran(this.kernel, cell, code);
      } else if (!overtaken && !hasSkipped) failure ||= ename && !isInterrupt(ename) ? `${ename.replace(/^<class '|'>$/g, "")}: ${evalue}` : "it was interrupted";
      await settled();
      if (turn !== this.turn) return;
    }
    this.waking = false;
    this.hasTried = !this.asleep.size || !!failure;
    if (failure) this.offer(`Part of this chapter could not wake (${failure}). ${FADED}`);
    else this.offerTheRest();
  }
}
