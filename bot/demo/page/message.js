// One message: who sent it, what it answers, and who can see it.

import { attachment, components } from "./components.js";
import { state } from "./connection.js";
import { avatar, el } from "./dom.js";
import { markdown } from "./markdown.js";
import { timestamp } from "./time.js";

const [EPHEMERAL, LOADING, COMPONENTS_V2] = [1 << 6, 1 << 7, 1 << 15];
const THREAD_CREATED = 18;

export const isPrivate = (message) => !!(message.flags & EPHEMERAL);

function answering(message, pane) {
  const { referenced_message: original, interaction_metadata: interaction } = message;
  if (original) {
    const onclick = () => pane.goTo(original.channel_id, original.id);
    return el("button.answering", { onclick }, `Reply to ${original.author.username}`);
  }
  if (message.message_reference) return el("div.answering", {}, "Original message was deleted");
  return interaction?.name && el("div.answering", {}, `${interaction.user.username} used /${interaction.name}`);
}

function heading({ author, timestamp: sent }, pane) {
  const face = author.id === state.server.bot.id ? el("img.avatar", { src: "icon.svg", alt: "" }) : null;
  return el(
    "header",
    {},
    face ?? avatar(author.username),
    el("b", {}, author.username),
    author.bot && el("span.tag", {}, "APP"),
    timestamp(Date.parse(sent) / 1000, "t", pane.locale),
  );
}

/** A notice of a new thread gives only its name. */
function threadOf({ type, id, content }) {
  const announced = (place) => place.thread && place.name === content && BigInt(place.id) <= BigInt(id);
  return type === THREAD_CREATED && state.server.places.findLast(announced);
}

export function drawMessage(message, pane) {
  const { flags, content } = message;
  // Pictures and files that go with components are shown only where those place them.
  const files = flags & COMPONENTS_V2 ? [] : message.attachments;
  const thread = threadOf(message);
  const article = el(
    "article.message",
    {},
    answering(message, pane),
    heading(message, pane),
    flags & LOADING && el("small", {}, `${message.author.username} is thinking…`),
    content && !thread && markdown(content, pane),
    files.map((file) => attachment(file, message)),
    components(message.components, message, pane),
    thread && markdown(`Started a thread: <#${thread.id}>`, pane),
    isPrivate(message) && el("small.only-you", {}, "Only you can see this"),
  );
  const { id, roles } = pane.person;
  article.classList.toggle("private", isPrivate(message));
  article.classList.toggle("pinged", message.pinged.some((each) => each === id || roles.includes(each)));
  return article;
}
