// The page's elements, by type.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));
/** @param {string} id */
export const menu = (id) => /** @type {HTMLSelectElement} */ (element(id));

export const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));

/** @param {string} id @param {string[]} words */
export function fillMenu(id, words) {
  menu(id).replaceChildren();
  for (const word of words) menu(id).add(new Option(word, word));
}

/** Shows a message over the picture; "" takes it away. @param {string} message */
export function notify(message) {
  element("notice").hidden = !message;
  element("message").textContent = message;
}
