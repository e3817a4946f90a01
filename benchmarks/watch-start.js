// Runs before a page's own scripts, and notes two moments in milliseconds since navigation.

function when(isSo) {
  return new Promise((resolve) => {
    if (isSo()) return resolve();
    const observer = new MutationObserver(() => {
      if (!isSo()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
}

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

// The first figure is scrolled to and drawn, its second step is pressed, and the answer is painted.
window.stepped = when(() => document.querySelector("cart-figure .cart-view"))
  .then(() => document.querySelector("cart-figure").scrollIntoView())
  .then(() => when(() => document.querySelector("cart-figure .cart-view > *")))
  .then(painted)
  .then(() => document.querySelectorAll(".cart-try")[1].click())
  .then(painted)
  .then(() => performance.now());

// Python has computed a scene for the first figure.
window.live = when(() => document.querySelector("cart-figure")?.dataset.state === "live").then(() =>
  performance.now(),
);
