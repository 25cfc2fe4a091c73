// Handles the browser's Back with extra history entries, each of which absorbs one press.
// Chrome skips entries that are added after Back and before the next tap, so only a tap replaces them.

const GUARD_COUNT = 2; // one to close a sheet, and one to ask before leaving

/** The number of guard entries up to the current one. @returns {number} */
const readDepth = () => history.state?.guardDepth ?? 0;

let depth = readDepth();
/** An earlier entry's URL may hold a token that has been revoked. */
let guardedUrl = location.href;

export function addBackGuards() {
  guardedUrl = location.href;
  depth = readDepth();
  while (depth < GUARD_COUNT) history.pushState({ guardDepth: ++depth }, "");
}

/** @param {() => boolean} handleBack Returns false if Back should leave the page. */
export function listenForBack(handleBack) {
  window.addEventListener("popstate", () => {
    const isBack = readDepth() < depth;
    depth = readDepth();
    if (!isBack) return;
    history.replaceState(history.state, "", guardedUrl);
    if (!handleBack()) history.back();
  });
}
