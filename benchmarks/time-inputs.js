// Times each input to a figure: from the event until the answer is drawn and laid out.

window.timeInputs = (figure) => {
  const times = [];
  let [start, scene, finish] = [null, null, () => {}];
  const begin = () => {
    [start, scene] = [performance.now(), figure.scene];
  };
  for (const type of ["input", "pointermove"]) figure.addEventListener(type, begin, true);
  figure.addEventListener("cart-change", () => {
    const answered = figure.getAttribute("aria-busy") === "false";
    if (start !== null && figure.scene !== scene) {
      figure.getBoundingClientRect();
      times.push(performance.now() - start);
      start = null;
    }
    if (answered) finish();
  });
  const rest = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 4)));

  return {
    take: () => times.splice(0),
    async whole(patch) {
      const began = performance.now();
      begin();
      await figure.update(patch);
      return [times.pop(), performance.now() - began];
    },
    async move(name, values) {
      for (const value of values) {
        const slider = figure.querySelector(`[data-control=${name}] input[type=range]`);
        const done = new Promise((resolve) => {
          finish = resolve;
        });
        if (slider && !Array.isArray(value)) {
          slider.value = value;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
        } else {
          begin();
          figure.update({ [name]: value }).catch(() => {});
        }
        await done;
        await rest();
      }
    },
  };
};
