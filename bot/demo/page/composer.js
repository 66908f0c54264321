// The box to type in, with its picker of commands and options, and the suggested commands.

import { ask } from "./connection.js";
import { el, redraw } from "./dom.js";

export class Composer {
  #completions = [];
  #highlighted = -1;
  #asking = false;
  #picker = el("div.picker", { role: "listbox", ariaLabel: "Completions", hidden: true });
  #suggestions = el("div.suggestions");
  #input = el("input", { maxLength: 2000, autocomplete: "off", autocapitalize: "off", spellcheck: false });

  constructor(pane) {
    this.pane = pane;
    const send = el("button.send", { ariaLabel: "Send" }, "➤");
    const form = el("form", { onsubmit: (event) => this.#send(event) }, this.#input, send);
    this.element = el("div.composer", {}, this.#picker, this.#suggestions, form);
    this.#input.oninput = this.#input.onfocus = () => this.#complete();
    this.#input.onblur = () => this.#offer([]);
    this.#input.onkeydown = (event) => this.#onKey(event);
    this.#picker.onmousedown = (event) => event.preventDefault(); // keeps the focus in the box
  }

  draw(placeName, suggestions) {
    const hint = suggestions.length ? `Message ${placeName}, or type /` : `Message ${placeName}`;
    this.#input.placeholder = this.#input.ariaLabel = hint;
    const chip = (text) => el("button", { onclick: () => this.pane.act({ do: "say", text }) }, text);
    redraw(this.#suggestions, suggestions, () => suggestions.map(chip));
  }

  async #send(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    this.#offer([]);
    const { error } = await this.pane.act({ do: "say", text });
    if (error && !this.#input.value) this.#input.value = text;
  }

  /** One question at a time, and another if more was typed meanwhile. */
  async #complete() {
    const text = this.#input.value;
    this.#offer(text.startsWith("/") ? this.#completions : []);
    if (!text.startsWith("/") || this.#asking) return;
    this.#asking = true;
    const { completions = [] } = await ask({ do: "complete", ...this.pane.address, text });
    this.#asking = false;
    if (text !== this.#input.value) this.#complete();
    else if (document.activeElement === this.#input) this.#offer(completions);
  }

  #offer(completions, highlighted = -1) {
    this.#completions = completions;
    this.#highlighted = highlighted;
    const row = ({ label, detail, line }, index) => {
      const onclick = () => this.#take(line);
      const properties = { role: "option", ariaSelected: `${index === highlighted}`, onclick };
      return el("div.option", properties, el("span", {}, label, detail && el("small", {}, detail)));
    };
    redraw(this.#picker, [completions, highlighted], () => completions.map(row));
    this.#picker.hidden = !completions.length;
    this.#picker.children[Math.max(0, highlighted)]?.scrollIntoView({ block: "nearest" });
  }

  #take(line) {
    this.#input.value = line;
    this.#offer([]);
    this.#complete();
  }

  /** Enter sends the line as it is, unless the arrows have picked something. */
  #onKey(event) {
    const count = this.#completions.length;
    const at = this.#highlighted;
    if (!count) return;
    if (event.key === "ArrowDown") this.#offer(this.#completions, (at + 1) % count);
    else if (event.key === "ArrowUp") this.#offer(this.#completions, (at < 1 ? count : at) - 1);
    else if (event.key === "Escape") this.#offer([]);
    else if (event.key === "Tab" && !event.shiftKey) this.#take(this.#completions[Math.max(0, at)].line);
    else if (event.key === "Enter" && at >= 0) this.#take(this.#completions[at].line);
    else return;
    event.preventDefault();
  }
}
