// Press an exercise's buttons in turn, and time them until the last answer is laid out.

window.start = (id, code, label) => {
  const exercise = document.getElementById(id);
  exercise.code = code;
  [...exercise.querySelectorAll("button")].find((b) => b.textContent === label).click();
};

window.timed = async (id, code, ...labels) => {
  const exercise = document.getElementById(id);
  const began = performance.now();
  for (const label of labels) {
    const answered = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (exercise.ariaBusy === "true") return;
        observer.disconnect();
        resolve();
      });
      observer.observe(exercise, { attributeFilter: ["aria-busy"] });
    });
    start(id, code, label);
    await answered;
  }
  await new Promise((resolve) => setTimeout(resolve));
  exercise.getBoundingClientRect();
  return performance.now() - began;
};
