// One person's screen: who they are, where they are looking, and what they do there.

import { Composer } from "./composer.js";
import { ask, byId, state } from "./connection.js";
import { avatar, el, redraw, toggle } from "./dom.js";
import { openForm } from "./form.js";
import { History } from "./history.js";
import { isPrivate } from "./message.js";

const DMS = "dms"; // as a place, whoever's they are
const NOTICE_MILLISECONDS = 7000;
const read = new Map(); // the newest message that each person has seen in each place

export class Pane {
  #face = el("span");
  #who = el("select", { ariaLabel: "Person", onchange: () => this.#move(this.#who.value, this.place) });
  #self = toggle("Plays by itself", (on) => ask({ do: "change", people: [this.personId], plays_by_itself: on }));
  #tabs = el("nav.places");
  #notice = el("p.notice", { role: "alert", hidden: true });
  #history = new History(this);
  #composer = new Composer(this);
  #noticeTimer;
  #sought; // a message that a link has led to
  #followed; // where this person last played by itself
  #placesBefore; // as they were at this person's last action here

  constructor({ person, place }, onMove) {
    Object.assign(this, { personId: person, place, onMove });
    const header = el("header", {}, this.#face, this.#who, this.#self.element);
    const parts = [header, this.#tabs, this.#history.element, this.#notice, this.#composer.element];
    this.element = el("section.pane", {}, parts);
    this.#followed = this.person.playing_in;
  }

  get person() {
    return byId(state.server.people, this.personId);
  }

  get locale() {
    return this.person.locale;
  }

  get address() {
    return { person: this.personId, place: this.place === DMS ? this.person.dms.id : this.place };
  }

  get key() {
    return `${this.personId}/${this.address.place}`;
  }

  goTo(place, message) {
    const isDms = place === this.person.dms.id;
    if (!isDms && !byId(state.server.places, place)) return this.#say("That channel has gone.");
    this.#sought = message;
    this.#move(this.personId, isDms ? DMS : place);
  }

  #move(personId, place) {
    Object.assign(this, { personId, place });
    this.#followed = this.person.playing_in;
    this.#placesBefore = null;
    this.#history.toNewest();
    this.#say("");
    this.onMove();
  }

  /** Send a click, a pick or a line of text. `control` looks busy until the bot has answered. */
  async act(request, control) {
    const { address } = this;
    this.#placesBefore = state.server.places;
    control?.classList.add("busy");
    const answer = await ask({ ...request, ...address });
    control?.classList.remove("busy");
    this.#say(answer.error ?? "");
    if (answer.form) openForm(answer.form, this, (values) => ask({ do: "submit", ...address, values }));
    else if (!answer.error && !control) this.#history.toNewest();
    return answer;
  }

  #say(text) {
    Object.assign(this.#notice, { textContent: text, hidden: !text });
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.#notice.hidden = true), NOTICE_MILLISECONDS);
  }

  draw() {
    const { person } = this;
    const { people, places, bot } = state.server;
    if (this.place !== DMS && !byId(places, this.place)) return this.goTo(places[0].id);
    if (person.plays_by_itself && person.playing_in !== this.#followed) {
      this.#followed = person.playing_in;
      if (this.place !== DMS) return this.goTo(person.playing_in);
    }
    this.element.ariaLabel = `${person.name}’s screen`;
    redraw(this.#face, person.name, () => [avatar(person.name)]);
    redraw(this.#who, people.length, () => people.map(({ id, name }) => el("option", { value: id }, name)));
    if (this.#who.value !== person.id) this.#who.value = person.id;
    this.#self.input.checked = person.plays_by_itself;
    this.#drawTabs();
    const shown = state.panes[this.key];
    this.#history.draw(shown?.messages ?? []);
    if (!shown) return;
    const opened = this.#openedThread(shown.messages);
    if (opened) return this.goTo(opened.id);
    const placeName = this.place === DMS ? `@${bot.name}` : `#${byId(places, this.place).name}`;
    this.#composer.draw(placeName, shown.suggestions);
    this.#history.reveal(this.#sought);
    this.#sought = null;
  }

  /** One that is newer than this person's last action, and that the bot has told them of privately. */
  #openedThread(messageIds) {
    const isNew = ({ id }) => this.#placesBefore && !byId(this.#placesBefore, id);
    const told = () => JSON.stringify(messageIds.map((id) => state.messages.get(id)).filter(isPrivate));
    return state.server.places.find((place) => isNew(place) && told().includes(`<#${place.id}>`));
  }

  #drawTabs() {
    const signed = (place) => ({ ...place, name: `${place.thread ? "🧵" : "#"} ${place.name}` });
    const places = state.server.places.map(signed);
    const tabs = [{ ...this.person.dms, name: "@ DMs" }, ...places].map(({ id, name, newest }) => {
      const here = id === this.address.place;
      if (here) read.set(this.key, newest);
      return { id, name, here, unread: !!newest && read.get(`${this.personId}/${id}`) !== newest };
    });
    const tab = ({ id, name, here, unread }) =>
      el(unread ? "button.unread" : "button", { ariaCurrent: `${here}`, onclick: () => this.goTo(id) }, name);
    const before = this.#tabs.querySelector("[aria-current=true]")?.textContent;
    redraw(this.#tabs, tabs, () => tabs.map(tab));
    const current = this.#tabs.querySelector("[aria-current=true]");
    if (current.textContent !== before) current.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
