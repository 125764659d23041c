// Loads the page, and says so if a part of it cannot be had.

import { element, notify, wordsOf } from "./dom.js";

import("./main.js").catch((error) => {
  element("par").textContent = "The studio could not start";
  notify(`The studio could not start: ${wordsOf(error)}`);
});
