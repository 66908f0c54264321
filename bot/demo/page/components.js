// Discord's message components, by their type numbers.

import { fileAddress } from "./connection.js";
import { el, openDialog } from "./dom.js";
import { link, markdown } from "./markdown.js";
import { labelOf, openMenu } from "./menu.js";

const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };

export function components(parts, message, pane) {
  const draw = (part) => DRAW[part.type]?.(part, message, pane) ?? el("small", {}, `Component ${part.type}`);
  return parts.map(draw);
}

function button(part, message, pane) {
  if (part.url) {
    const anchor = link(part.url, pane, `${labelOf(part)} ↗`);
    anchor.classList.add("button");
    return anchor;
  }
  const onclick = () => pane.act({ do: "press", message: message.id, custom_id: part.custom_id }, element);
  const style = BUTTON_STYLES[part.style] ?? "secondary";
  const element = el(`button.button.${style}`, { disabled: !!part.disabled, onclick }, labelOf(part));
  return element;
}

function menu(part, message, pane) {
  const pick = { do: "pick", message: message.id, custom_id: part.custom_id };
  const send = (values) => pane.act({ ...pick, values }, element);
  const chosen = part.options?.filter((option) => option.default).map(labelOf).join(", ");
  const properties = { disabled: !!part.disabled, ariaHasPopup: "dialog", onclick: () => openMenu(part, send) };
  const element = el("button.menu", properties, chosen || part.placeholder || "Make a selection");
  return element;
}

function picture(url, description, message) {
  const source = { src: fileAddress(url, message), alt: description ?? "" };
  return el("img.picture", { ...source, onclick: () => openDialog("Picture", el("img", source)) });
}

function download(url, message) {
  const href = fileAddress(url, message);
  const name = decodeURIComponent(href.split("?")[0].split("/").pop());
  return el("a.file", { href, download: name }, `📄 ${name}`);
}

export function attachment(file, message) {
  const isPicture = file.content_type?.startsWith("image/");
  return isPicture ? picture(file.url, file.description, message) : download(file.url, message);
}

function container(part, message, pane) {
  const box = el("div.container", {}, components(part.components, message, pane));
  if (part.accent_color != null) box.style.borderLeftColor = `#${part.accent_color.toString(16).padStart(6, "0")}`;
  return box;
}

function section(part, message, pane) {
  const text = el("div", {}, components(part.components, message, pane));
  return el("div.section", {}, text, components([part.accessory], message, pane));
}

function gallery(part, message) {
  return el("div.gallery", {}, part.items.map((item) => picture(item.media.url, item.description, message)));
}

const DRAW = {
  1: (part, message, pane) => el("div.row", {}, components(part.components, message, pane)),
  2: button,
  3: menu,
  5: menu,
  6: menu,
  7: menu,
  8: menu,
  9: section,
  10: (part, _, pane) => markdown(part.content, pane),
  11: (part, message) => picture(part.media.url, part.description, message),
  12: gallery,
  13: (part, message) => download(part.file.url, message),
  14: (part) => el(part.divider === false ? "div" : "hr"),
  17: container,
};
