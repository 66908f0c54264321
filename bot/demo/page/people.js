// The list of people: adding more, their languages, and who plays by itself.

import { ask, byId, state } from "./connection.js";
import { avatar, el, openDialog, toggle } from "./dom.js";

const ADDED_AT_ONCE = [1, 5, 10];
let update = () => {};

export const updatePeople = () => update();

function personRow({ id, name, roles }) {
  const change = (what) => ask({ do: "change", people: [id], ...what });
  const languages = Object.entries(state.server.languages).map(([value, own]) => el("option", { value }, own));
  const language = el("select", { ariaLabel: `${name}’s language` }, languages);
  language.onchange = () => change({ locale: language.value });
  const self = toggle("", (on) => change({ plays_by_itself: on }));
  self.input.ariaLabel = `${name} plays by itself`;
  const roleNames = el("small", {}, roles.map((role) => byId(state.server.roles, role).name).join(", "));
  const element = el("div.person", {}, avatar(name), el("span", {}, name, roleNames), language, self.element);
  const show = (person) => {
    if (document.activeElement !== language) language.value = person.locale;
    self.input.checked = person.plays_by_itself;
  };
  return { element, show };
}

/** `visitor` is the person on the first screen. */
export function openPeople(visitor) {
  const others = () => state.server.people.filter(({ id }) => id !== visitor.id);
  const all = toggle(`Everybody but ${visitor.name} plays by itself`, (on) =>
    ask({ do: "change", people: others().map(({ id }) => id), plays_by_itself: on }),
  );
  const room = () => state.server.most_people - state.server.people.length;
  const adders = ADDED_AT_ONCE.map((count) =>
    el("button.button.primary", { onclick: () => ask({ do: "add", count }) }, `Add ${count}`),
  );
  const list = el("div.options");
  const count = el("small");
  const rows = [];
  const dialog = openDialog("People", el("div.everybody", {}, all.element), list, el("footer", {}, count, adders));
  update = () => {
    const { people, most_people: most } = state.server;
    for (const person of people.slice(rows.length)) {
      rows.push(personRow(person));
      list.append(rows.at(-1).element);
    }
    people.forEach((person, index) => rows[index].show(person));
    all.input.checked = others().every((person) => person.plays_by_itself);
    adders.forEach((adder, index) => (adder.disabled = ADDED_AT_ONCE[index] > room()));
    count.textContent = `${people.length} of ${most}`;
  };
  dialog.addEventListener("close", () => (update = () => {}));
  update();
}
