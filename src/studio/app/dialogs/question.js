import { make } from "../dom.js";

/**
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {string[]} answers the first is taken by Enter
 * @returns {Promise<string>} the answer, or "" for none
 */
export function askWith(title, body, answers) {
  const buttons = answers.map((value, index) =>
    make("button", { value, className: index ? "" : "primary" }, value),
  );
  const cancel = make("button", { type: "button", onclick: () => dialog.close("") }, "Cancel");
  const form = make(
    "form",
    { method: "dialog" },
    make("h2", {}, title),
    ...body,
    make("div", { className: "answers" }, ...buttons, cancel),
  );
  const dialog = make("dialog", { className: "question", ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @type {(title: string, text: string, yes: string) => Promise<boolean>} */
export const confirmed = async (title, text, yes) =>
  (await askWith(title, [make("p", {}, text)], [yes])) === yes;

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => string} objection to a text; empty for none
 */
export function textField(label, value, objection = () => "") {
  const input = make("input", {
    value,
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
  });
  input.oninput = () => input.setCustomValidity(objection(input.value.trim()));
  input.setCustomValidity(objection(value));
  return { input, node: make("p", {}, make("label", {}, label, input)) };
}

/**
 * @param {string} title
 * @param {ReturnType<typeof textField>} field
 * @param {string} yes
 * @returns {Promise<string>} empty if the author cancels
 */
export async function askText(title, { input, node }, yes) {
  return (await askWith(title, [node], [yes])) ? input.value.trim() : "";
}
