// A figure's conversation with Python, against a stand-in that answers when it is told to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../../site_js/figure/session";
import { Interrupted } from "../../site_js/runtime/python";

const CONTROLS = [
  { type: "number", name: "n", min: 0, max: 99, step: 1, whole: true, default: 1, allowed: "n" },
];
/** Its one button doubles the number. */
const sceneFor = ({ n }, progress = null) => ({ n, progress, actions: [{ set: { n: 2 * n } }] });
const double = { press: (scene) => scene.actions[0].set };
const settled = () => new Promise(setImmediate);

function start(phase = "ready", prepared = [1]) {
  const asked = [];
  const ask = (state) => new Promise((resolve, reject) => asked.push({ state, resolve, reject }));
  const python = {
    phase,
    status: { peek: () => ({ phase: python.phase, reason: "it failed" }) },
    render: (_, state) => ask(state),
    resume: () => ask("resume"),
  };
  const known = prepared.map((n) => ({ state: { n }, scene: sceneFor({ n }) }));
  const session = new Session(python, "figure", CONTROLS, known, () => {});
  const answer = async (reply = (state) => ({ scene: sceneFor(state) })) => {
    const { state, resolve } = asked.shift();
    resolve(reply(state));
    await settled();
    return state;
  };
  return { session, python, asked, answer };
}

test("a prepared state is shown before Python is ready", async () => {
  const { session, asked } = start("loading", [1, 5]);
  await session.take({ set: { n: 5 } });
  assert.deepEqual([session.scene.n, session.answerIsDue, asked], [5, false, []]);
});

test("a burst of input asks only for the first state and the newest", async () => {
  const { session, asked, answer } = start();
  for (const n of [2, 3, 4, 5]) session.take({ set: { n } });
  assert.deepEqual([await answer(), await answer(), asked], [{ n: 2 }, { n: 5 }, []]);
  assert.equal(session.scene.n, 5);
});

test("each press takes its move from the scene that the inputs before it lead to", async () => {
  const { session, python, asked, answer } = start("loading");
  for (const input of [{ set: { n: 3 } }, double, double, { move: ({ n }) => ({ n: n + 1 }) }]) {
    session.take(input);
  }
  python.phase = "ready";
  session.sync();
  while (asked.length) await answer();
  assert.deepEqual([session.wanted, session.scene.n], [{ n: 13 }, 13]);
});

test("slow work is dropped for a newer state", async () => {
  const { session, asked, answer } = start();
  session.take({ set: { n: 7 } });
  await answer((state) => ({ scene: sceneFor(state, 0.2) }));
  assert.equal(session.scene.progress, 0.2);
  session.take({ set: { n: 8 } });
  await answer(() => ({ scene: sceneFor({ n: 7 }, 0.4) }));
  assert.deepEqual(asked[0].state, { n: 8 });
});

test("a refused state is undone, with the reason", async () => {
  const { session, answer } = start();
  await assert.rejects(session.take({ set: { n: 100 } }), /n must be/);
  const refused = assert.rejects(session.take({ set: { n: 9 } }), /Not nine/);
  await answer(() => ({ refusal: "Not nine." }));
  await refused;
  assert.deepEqual([session.wanted, session.refusal], [{ n: 1 }, "Not nine."]);
});

test("a worker may die once on a state, but not twice", async () => {
  const { session, asked } = start();
  const failed = assert.rejects(session.take({ set: { n: 9 } }), /died/);
  for (const fault of ["", "died"]) {
    asked.shift().reject(new Interrupted("died"));
    await settled();
    assert.equal(session.fault, fault);
    session.sync();
  }
  await failed;
});
