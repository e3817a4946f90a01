// Where a tree's nodes go. Every letter is taken to be 7 pixels wide.

import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../site_js/views/tree-layout";
import { seeded } from "./lib/seeded";

globalThis.OffscreenCanvas = class {
  getContext = () => ({ measureText: (text) => ({ width: 7 * text.length }) });
};

const { below, pick } = seeded(1);
const NO_ZOOM = { k: 1, x: 0, y: 0 };

function treeOf(splits, link = "t", answer = "") {
  const isLeaf = !splits(link.split("/").length - 1);
  const words = isLeaf
    ? [pick(["a", "defaulted"]), "3 of 4"]
    : [pick(["x", "credit score"]), "≤ 5?"];
  const [label, detail] = words;
  const node = { link, answer, label, detail, tone: isLeaf ? 0 : null, mix: [[0, 4]], hidden: 0 };
  const children = isLeaf
    ? []
    : ["yes", "no"].flatMap((own, i) => treeOf(splits, `${link}/${i}`, own));
  return [{ ...node, brief: "", look: "" }, ...children];
}

test("a small tree is written out in full, with yes on the left", () => {
  const [root, yes, no] = layOut(
    treeOf((depth) => depth < 1),
    { width: 400, height: 200 },
    NO_ZOOM,
  );
  assert.deepEqual([root.form, yes.form, no.form, yes.showsAnswer], ["tall", "tall", "tall", true]);
  assert.ok(yes.x < root.x && root.x < no.x && root.y < yes.y && yes.y === no.y);
});

test("in any tree, labels stay in the panel and clear of each other, and branches do not cross", () => {
  for (let run = 0; run < 200; run++) {
    const size = { width: pick([300, 600, 1000]), height: pick([200, 400]) };
    const placed = layOut(
      treeOf((depth) => depth < 7 && below(10) < 9 - depth),
      size,
      NO_ZOOM,
    );
    for (const a of placed) {
      assert.ok(a.x - a.width / 2 >= -0.01 && a.x + a.width / 2 <= size.width + 0.01);
      assert.ok(a.y - a.height / 2 >= 0 && a.y + a.height / 2 <= size.height);
      for (const b of placed.filter(
        (own) => own.depth === a.depth && own.node.link > a.node.link,
      )) {
        const room = a.form === "dot" && b.form === "dot" ? 0 : (a.width + b.width) / 2;
        assert.ok(b.x - a.x >= room, `${a.node.link} and ${b.node.link} in run ${run}`);
      }
    }
  }
});

test("zooming in gives more nodes their labels", () => {
  const nodes = treeOf((depth) => depth < 6);
  const labelled = (k) =>
    layOut(nodes, { width: 600, height: 400 }, { k, x: 0, y: 0 }).filter(
      ({ form }) => form !== "dot",
    );
  assert.ok(labelled(1).length < labelled(4).length);
  assert.equal(labelled(16).length, nodes.length);
});
