/** The Python that computes every figure. */

import { Python } from "../runtime/python";
import type { Answer, State } from "../scene";

class FigurePython extends Python {
  render(id: string, state: State): Promise<Answer> {
    return this.call("render", id, JSON.stringify(state));
  }

  resume(id: string): Promise<Answer> {
    return this.call("resume", id);
  }

  rehearse(id: string, state: State, turn: number): Promise<boolean> {
    return this.call("rehearse", id, JSON.stringify(state), String(turn));
  }

  judge(id: string, state: State, conditions: string[]): Promise<boolean[]> {
    return this.call("judge", id, JSON.stringify(state), JSON.stringify(conditions));
  }
}

export const python = new FigurePython("figures");
