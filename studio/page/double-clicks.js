// A button may close its dialog, or move, at the first click of two. The second must not reach what lay beneath.

/** How soon, and how near in CSS pixels, a second press is taken for part of a double click or tap. */
const SOON_MS = 500;
const NEAR = { mouse: 4, finger: 24 };

/** @type {{button: Element, click: MouseEvent} | null} The last click, if it was on a button. */
let first = null;

/**
 * @param {MouseEvent} event
 * @returns {boolean} whether it belongs to the second click on a button that is no longer there
 */
export function isStrayClick(event) {
  if (!first || first.button.contains(/** @type {Node} */ (event.target))) return false;
  if (event.type !== "pointerdown") return event.detail > 1;
  // The browser has not counted the clicks yet.
  const { clientX, clientY, timeStamp } = first.click;
  const near = /** @type {PointerEvent} */ (event).pointerType === "mouse" ? NEAR.mouse : NEAR.finger;
  const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  return event.timeStamp - timeStamp < SOON_MS && distance <= near;
}

/** @param {MouseEvent} click */
function screen(click) {
  const isByPointer = click.detail > 0;
  if (!isByPointer) return;
  if (isStrayClick(click)) {
    click.preventDefault();
    click.stopPropagation();
    return;
  }
  const button = /** @type {Element} */ (click.target).closest("button");
  first = button && { button, click };
}

document.addEventListener("click", screen, { capture: true });
