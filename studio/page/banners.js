// Gives each standing alert a button that puts it away, until it has something new to say.

import { element, make } from "./dom.js";

/** @param {HTMLElement} alert */
function makeDismissible(alert) {
  const banner = make("div", { className: "banner" });
  const message = () => (alert.hidden ? "" : alert.textContent);
  /** @type {string | null} */
  let dismissed = null;
  const update = () => {
    if (message() !== dismissed) dismissed = null;
    banner.hidden = !message() || dismissed !== null;
  };
  const dismiss = () => {
    dismissed = message();
    update();
  };
  alert.replaceWith(banner);
  banner.append(alert, make("button", { ariaLabel: "Dismiss", onclick: dismiss }, "×"));
  new MutationObserver(update).observe(alert, { attributes: true, childList: true, subtree: true });
  update();
}

element("alerts").querySelectorAll("p").forEach(makeDismissible);
