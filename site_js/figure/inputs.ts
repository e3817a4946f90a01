/**
 * What the reader has asked of a figure, in order. A press means something only in the scene of the
 * state that it was made in, so it waits for that scene, and whatever came after it waits too.
 */

import type { Patch, Scene, State } from "../scene";

export type Input =
  | { set: State }
  /** A change that follows from the state alone, such as one step up. */
  | { move(state: State): Patch }
  /** A change that the scene offers, such as a button's. */
  | { press(scene: Scene): Patch };

export class Inputs {
  /** The state after every input that could be applied so far. */
  applied: State;
  #waiting: Input[] = [];

  constructor(state: State) {
    this.applied = state;
  }

  get areWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /** The state that the controls show: that of every input but the presses that wait. */
  get wanted(): State {
    const after = (state: State, input: Input) => ({ ...state, ...changeBy(input, state, null) });
    return this.#waiting.reduce(after, this.applied);
  }

  /** Inputs that would bring all this about again. */
  get replay(): Input[] {
    return [{ set: this.applied }, ...this.#waiting];
  }

  /** A whole state makes all that came before it needless. */
  add(input: Input): void {
    const isWhole = "set" in input && Object.keys(this.applied).every((name) => name in input.set);
    this.#waiting = isWhole ? [input] : [...this.#waiting, input];
  }

  /** Apply inputs up to the first press whose scene is not known. */
  advance(sceneOf: (state: State) => Scene | undefined): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const scene = "press" in next ? sceneOf(this.applied) : null;
      if (scene === undefined) return;
      this.applied = { ...this.applied, ...changeBy(next, this.applied, scene) };
      this.#waiting.shift();
    }
  }
}

function changeBy(input: Input, state: State, scene: Scene | null): Patch {
  if ("set" in input) return input.set;
  return "move" in input ? input.move(state) : scene && input.press(scene);
}
