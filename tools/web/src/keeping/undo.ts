// What Ctrl+Z undoes. The editor's own history knows only its own text, so it would skip a change of columns
// and take back older typing instead. This one list has every change in the order in which it was made.

export interface Step {
  undo: () => void;
  redo: () => void;
  /** Steps of one group that follow each other closely are undone together, as the letters of a word are. */
  group?: string;
}

const mostSteps = 500;
const pauseMilliseconds = 500;

export class UndoList {
  #done: Step[] = [];
  #undone: Step[] = [];
  #lastTime = -Infinity;

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Notes a change that has been made. */
  add(step: Step): void {
    const last = this.#done.at(-1);
    const isClose = performance.now() - this.#lastTime < pauseMilliseconds;
    if (step.group && step.group === last?.group && isClose) last.redo = step.redo;
    else this.#done = [...this.#done.slice(1 - mostSteps), step];
    this.#undone = [];
    this.#lastTime = performance.now();
  }

  undo = () => this.#move(this.#done, this.#undone)?.undo();
  redo = () => this.#move(this.#undone, this.#done)?.redo();

  #move(from: Step[], to: Step[]): Step | undefined {
    const step = from.pop();
    if (step) to.push(step);
    this.#lastTime = -Infinity;
    return step;
  }
}
