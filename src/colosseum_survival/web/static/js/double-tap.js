// A button may vanish, move or change once it is pressed. The second half of a double tap must not press what takes its place.

const SOON_MS = 450;
const NEAR_PIXELS = 30;

export function guardAgainstDoubleTaps() {
  /** @type {{button: Element, label: string | null, event: MouseEvent} | null} */
  let last = null;
  let isTouch = false;

  /** @param {MouseEvent} event */
  function guard(event) {
    if (!event.detail) return; // made by a key or a script
    const button = /** @type {Element} */ (event.target).closest("button");
    const isSecond = last && (isTouch ? follows(event, last.event) : event.detail > 1);
    if (isSecond && (button !== last?.button || button?.textContent !== last?.label)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") last = button && { button, label: button.textContent, event };
  }

  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType !== "mouse";
  });
  addEventListener("mousedown", guard, true); // which opens a menu, or focuses a field
  addEventListener("click", guard, true);
}

/**
 * Browsers count a mouse's clicks, but not all of them count taps.
 * @param {MouseEvent} tap
 * @param {MouseEvent} earlier
 */
const follows = (tap, earlier) =>
  tap.timeStamp - earlier.timeStamp < SOON_MS && Math.hypot(tap.x - earlier.x, tap.y - earlier.y) < NEAR_PIXELS;
