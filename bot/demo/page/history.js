// The scrolling list of a pane's messages. It stays at the newest unless the reader has scrolled up.

import { state } from "./connection.js";
import { el } from "./dom.js";
import { drawMessage } from "./message.js";

const controlsOf = (article) => [...article.querySelectorAll("button")];

export class History {
  #drawn = new Map(); // by id: the message, and its element
  #list = el("div.messages");
  #scroller = el("div.scroller", {}, this.#list);
  #newest = el("button.button.newest", { hidden: true, onclick: () => this.toNewest() }, "Jump to newest ↓");
  #context = null;
  element = el("div.history", {}, this.#scroller, this.#newest);

  constructor(pane) {
    this.pane = pane;
    // The scroller is laid out from the bottom, where its scrollTop is 0.
    this.#scroller.onscroll = () => (this.#newest.hidden = this.#scroller.scrollTop > -200);
  }

  toNewest() {
    this.#scroller.scrollTop = 0;
  }

  reveal(id) {
    const article = this.#drawn.get(id)?.article;
    article?.scrollIntoView({ block: "nearest" });
    article?.animate({ background: ["#5865f255", "transparent"] }, 1500);
  }

  draw(ids) {
    const context = [this.pane.key, this.pane.locale, state.server.places.length].join();
    const before = context === this.#context ? this.#drawn : new Map();
    this.#context = context;
    const messages = ids.map((id) => state.messages.get(id));
    this.#drawn = new Map(messages.map((message) => [message.id, this.#updated(before.get(message.id), message)]));
    const articles = [...this.#drawn.values()].map(({ article }) => article);
    for (const child of [...this.#list.children]) if (!articles.includes(child)) child.remove();
    articles.forEach((article, index) => {
      if (this.#list.children[index] !== article) this.#list.insertBefore(article, this.#list.children[index]);
      article.classList.toggle("continued", continues(messages[index], messages[index - 1]));
    });
  }

  #updated(old, message) {
    if (old?.message === message) return old;
    const article = drawMessage(message, this.pane);
    if (old) {
      const focused = controlsOf(old.article).indexOf(document.activeElement);
      holdPictureHeights(old.article, article);
      old.article.replaceWith(article);
      controlsOf(article)[focused]?.focus({ preventScroll: true });
    }
    return { message, article };
  }
}

/** Such a message goes without its sender's name. */
function continues(message, before) {
  const answers = message.message_reference || message.interaction_metadata?.name;
  return !answers && message.author.id === before?.author.id && !before.attachments.length;
}

/** Or the buttons would jump while an edited message's picture loads. */
function holdPictureHeights(before, after) {
  const old = before.querySelectorAll("img.picture");
  after.querySelectorAll("img.picture").forEach((picture, index) => {
    if (!old[index] || picture.complete) return;
    picture.style.height = `${old[index].offsetHeight}px`;
    picture.onload = () => (picture.style.height = "");
  });
}
