// Small helpers for the page's elements. Users' text only ever goes in as text.

/**
 * @param {string} id
 * @returns {HTMLInputElement} the element, typed as a control since most of them are
 */
export function element(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLFormElement}
 */
export function form(id) {
  return /** @type {HTMLFormElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * Shows a message over the page, or with an empty one takes it away.
 * @param {string} text
 */
export function notify(text) {
  element("notice-text").textContent = text;
  element("notice").hidden = !text;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function wordsOf(error) {
  return /** @type {Error} */ (error).message;
}

/**
 * Closes any dialog, does the work, and tells the user if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  document.querySelectorAll("dialog").forEach((open) => open.close());
  notify("");
  try {
    await work();
  } catch (error) {
    notify(wordsOf(error));
  }
}

/**
 * @param {string} label
 * @param {() => unknown} work
 * @returns {HTMLElement} a button that attempts the work
 */
export function choice(label, work) {
  return make("button", { onclick: () => attempt(work) }, label);
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} choices
 * @returns {HTMLElement[]} nothing where there are no choices
 */
export function section(heading, choices) {
  return choices.length ? [make("h3", {}, heading), make("div", { className: "row" }, ...choices)] : [];
}

/**
 * Opens a dialog of choices.
 * @param {string} heading
 * @param {...(Node | string)} content
 */
export function offer(heading, ...content) {
  element("offer-heading").textContent = heading;
  element("offer-content").replaceChildren(...content);
  dialog("offer").showModal();
}

/**
 * "1 move", "1,200 moves".
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 * @returns {string}
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/**
 * @param {() => void} draw
 * @returns {() => void} a function that has it called once, before the next frame
 */
export function oncePerFrame(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}

element("dismiss").onclick = () => notify("");
