// A form that the bot has opened.

import { el, openDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { tickList } from "./menu.js";

const [ROW, TEXT_INPUT, TEXT, LABEL, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX] = [1, 4, 10, 18, 21, 22, 23];
const PARAGRAPH = 2;

/** The input for a field, and a function that reads it. */
function control(field, ariaLabel) {
  if (field.type === TEXT_INPUT) {
    const element = el(field.style === PARAGRAPH ? "textarea" : "input", {
      ariaLabel,
      value: field.value ?? "",
      placeholder: field.placeholder ?? "",
      required: field.required ?? true,
      maxLength: field.max_length ?? 2000,
      minLength: field.min_length ?? 0,
    });
    return { element, read: () => element.value };
  }
  if (field.type === CHECKBOX) {
    const element = el("input", { ariaLabel, type: "checkbox", checked: !!field.default });
    return { element, read: () => element.checked };
  }
  const most = field.max_values ?? (field.type === CHECKBOX_GROUP ? field.options.length : 1);
  const { element, picked } = tickList(field, most);
  return { element, read: field.type === RADIO_GROUP ? () => picked()[0] : picked };
}

/** `submit` resolves to the answer. If that is an error, the form stays open with what was typed. */
export function openForm(form, pane, submit) {
  const readers = [];
  const draw = (part) => {
    if (part.type === TEXT) return markdown(part.content, pane);
    if (part.type === ROW) return el("div", {}, part.components.map(draw));
    const field = part.type === LABEL ? part.component : part;
    const { element, read } = control(field, part.label);
    readers.push([field.custom_id, read]);
    const description = part.description && el("small", {}, part.description);
    return el("div.field", {}, el("b", {}, part.label), description, element);
  };
  const problem = el("small.problem", { role: "alert" });
  const send = el("button.button.primary", {}, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const { error } = await submit(Object.fromEntries(readers.map(([id, read]) => [id, read()])));
    send.disabled = false;
    if (error) problem.textContent = error;
    else dialog.close();
  };
  const fields = el("div.fields", {}, form.components.map(draw));
  const dialog = openDialog(form.title, el("form", { onsubmit }, fields, el("footer", {}, problem, send)));
  fields.querySelector("input, textarea")?.focus();
}
