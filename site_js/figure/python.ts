/** The Python that computes every figure. */

import { Python } from "../runtime/python";
import type { Scene, State } from "../scene";

export type Answer = { scene: Scene } | { refusal: string };

export class FigurePython extends Python {
  render(id: string, state: State): Promise<Answer> {
    return this.call("render", id, JSON.stringify(state));
  }

  resume(id: string): Promise<Answer> {
    return this.call("resume", id);
  }

  rehearse(id: string, state: State, number: number): Promise<boolean> {
    return this.call("rehearse", id, JSON.stringify(state), String(number));
  }

  judge(id: string, state: State, conditions: string[]): Promise<boolean[]> {
    return this.call("judge", id, JSON.stringify(state), JSON.stringify(conditions));
  }
}

export const python = new FigurePython("figures");
