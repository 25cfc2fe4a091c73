// Describes each tap for euchre_qt/presenter/view_models/double_press.py, which decides whether it counts.

const REPEAT_INTERVAL_MS = 400;
const REPEAT_RADIUS_PX = 32;
const SAMPLE_OFFSETS = [-REPEAT_RADIUS_PX, 0, REPEAT_RADIUS_PX];

/** @type {{ x: number, y: number, timestamp: number, targets: string[] }[]} */
let recentTaps = [];

/** @param {Element | null} hitElement @param {string} feltControlId What a tap on the felt presses. */
function describeTarget(hitElement, feltControlId) {
  const control = hitElement?.closest("[data-press]");
  if (!(control instanceof HTMLElement))
    return hitElement && isOnFelt(hitElement) ? `felt ${feltControlId}` : "";
  const { left, top } = control.getBoundingClientRect();
  return `${control.dataset.press} ${control.textContent} ${Math.round(left)},${Math.round(top)}`;
}

/** @param {Element} hitElement */
export const isOnFelt = (hitElement) =>
  Boolean(hitElement.closest("#table") && !hitElement.closest("button, .hint, .sheet"));

/**
 * Returns false for a key or a screen reader, whose press needs no confirmation. A key's click has `detail` 0.
 * Chromium gives TalkBack's click `detail` 1, but reports its button as still held, which a finger's never is.
 * @param {MouseEvent} event
 */
export const isPointerClick = (event) => event.detail > 0 && event.buttons !== 1;

/**
 * Returns a `PointerPress`. Call it before the tap changes the page.
 * @param {MouseEvent} event @param {string} feltControlId
 */
export function recordTap(event, feltControlId) {
  const { clientX: x, clientY: y, timeStamp: timestamp } = event;
  recentTaps = recentTaps.filter(
    (tap) =>
      timestamp - tap.timestamp < REPEAT_INTERVAL_MS && Math.hypot(x - tap.x, y - tap.y) < REPEAT_RADIUS_PX,
  );
  const earlierTargets = recentTaps.map((tap) => tap.targets);
  const target = describeTarget(/** @type {Element} */ (event.target), feltControlId);
  const nearby = SAMPLE_OFFSETS.flatMap((dx) =>
    SAMPLE_OFFSETS.map((dy) => describeTarget(document.elementFromPoint(x + dx, y + dy), feltControlId)),
  );
  recentTaps.push({ x, y, timestamp, targets: [...new Set([target, ...nearby])] });
  return { target, earlier_targets: earlierTargets };
}
