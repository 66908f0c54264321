// A menu's choices. They open apart from the message, so that an edit to it cannot undo a pick.

import { state } from "./connection.js";
import { el, openDialog } from "./dom.js";

export const labelOf = (part) => [part.emoji?.name, part.label].filter(Boolean).join(" ");

export function optionsOf(menu) {
  const { people, roles, places } = state.server;
  const mentionable = { 5: people, 6: roles, 7: [...people, ...roles], 8: places }[menu.type];
  const isDefault = (id) => menu.default_values?.some((value) => String(value.id) === id);
  return mentionable?.map(({ id, name }) => ({ label: name, value: id, default: isDefault(id) })) ?? menu.options;
}

export const describe = (option) =>
  el("span", {}, labelOf(option), option.description && el("small", {}, option.description));

/** A list of ticks, and a function that reads it. */
export function tickList(menu, most) {
  const name = crypto.randomUUID();
  const options = optionsOf(menu);
  const type = most > 1 ? "checkbox" : "radio";
  const boxes = options.map(({ value, default: on }) => el("input", { type, name, value, checked: !!on }));
  const rows = options.map((option, index) => el("label.option", {}, describe(option), boxes[index]));
  const picked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  return { element: el("div.options", {}, rows), picked };
}

export function openMenu(menu, send) {
  const { min_values: fewest = 1, max_values: most = 1 } = menu;
  const finish = (values) => {
    dialog.close();
    send(values);
  };
  const body = most > 1 ? pickSeveral(menu, fewest, most, finish) : pickOne(menu, fewest, finish);
  const dialog = openDialog(menu.placeholder || "Make a selection", body);
}

function pickOne(menu, fewest, finish) {
  const row = (option, values) => el("button.option", { onclick: () => finish(values) }, describe(option));
  const rows = optionsOf(menu).map((option) => row(option, [option.value]));
  return [el("div.options", {}, rows, fewest === 0 && row({ label: "None" }, []))];
}

function pickSeveral(menu, fewest, most, finish) {
  const { element, picked } = tickList(menu, most);
  const done = el("button.button.primary", { onclick: () => finish(picked()) }, "Done");
  element.onchange = () => (done.disabled = picked().length < fewest || picked().length > most);
  element.onchange();
  const hint = fewest === most ? `Pick ${most}.` : `Pick from ${fewest} to ${most}.`;
  return [element, el("footer", {}, el("small", {}, hint), done)];
}
