import { dialog, element, input } from "./dom.js";

/**
 * @param {boolean} refused Whether the server has just refused one.
 * @returns {Promise<string>}
 */
export function askForToken(refused) {
  const box = dialog("token-dialog");
  element("token-refused").hidden = !refused;
  input("token").value = "";

  // Nothing works without a token, so Escape does not get rid of the question.
  box.onclose = () => box.showModal();
  box.showModal();

  return new Promise((resolve) => {
    element("token-form").onsubmit = (event) => {
      event.preventDefault();
      box.onclose = null;
      box.close();
      resolve(input("token").value.trim());
    };
  });
}
