// Building elements. Text only ever goes in as text nodes.

/** `el("p.small", {title: "…"}, "text", child)`. Children that are null, false or "" are left out. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const drawnFrom = new WeakMap();

/** Draw again only if the data has changed, so that focus and an open list survive the news. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...draw());
}

export function avatar(name) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  const circle = el("span.avatar", { ariaHidden: "true" }, [...name][0]);
  circle.style.background = `hsl(${hue} 50% 42%)`;
  return circle;
}

export function toggle(label, onchange) {
  const input = el("input", { type: "checkbox", role: "switch", onchange: () => onchange(input.checked) });
  return { input, element: el("label.switch", {}, el("span", {}, label), input) };
}

/** A dialog that is removed when it closes, as a click outside it makes it do. */
export function openDialog(title, ...children) {
  const close = el("button.close", { ariaLabel: "Close", onclick: () => dialog.close() }, "×");
  const body = el("div", {}, el("header", {}, el("h2", {}, title), close), ...children);
  const dialog = el("dialog", { ariaLabel: title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
