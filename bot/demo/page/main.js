// Lays out as many screens as fit, and draws them when there is news.

import { ask, byId, listen, state } from "./connection.js";
import { Pane } from "./pane.js";
import { openPeople, updatePeople } from "./people.js";

const PANE_PIXELS = 380;
const MOST_PANES = 4;
const LONGEST_PRESS_MILLISECONDS = 1000;
const saved = JSON.parse(sessionStorage.getItem(location.hash) ?? "[]");
const panes = [];
let watched = "";
let pressedAt = -Infinity;

function fitPanes() {
  const { people, places } = state.server;
  const count = Math.max(1, Math.min(MOST_PANES, people.length, Math.floor(innerWidth / PANE_PIXELS)));
  while (panes.length > count) panes.pop().element.remove();
  while (panes.length < count) {
    const unseen = people.find(({ id }) => !panes.some((pane) => pane.personId === id));
    const usual = { person: unseen.id, place: panes[0]?.place ?? places[0].id };
    const before = saved[panes.length];
    panes.push(new Pane(before && byId(people, before.person) ? before : usual, draw));
    document.getElementById("panes").append(panes.at(-1).element);
  }
}

function watch() {
  const addresses = panes.map((pane) => pane.address);
  if (watched === JSON.stringify(addresses)) return;
  watched = JSON.stringify(addresses);
  ask({ do: "watch", panes: addresses });
  panes.forEach(({ personId, place }, index) => (saved[index] = { person: personId, place }));
  sessionStorage.setItem(location.hash, JSON.stringify(saved));
}

function draw() {
  if (!state.server || performance.now() - pressedAt < LONGEST_PRESS_MILLISECONDS) return;
  fitPanes();
  panes.forEach((pane) => pane.draw());
  watch();
  document.getElementById("people").textContent = `People · ${state.server.people.length}`;
  updatePeople();
}

// Nothing moves under a finger: a button that is redrawn between press and release gets no click.
addEventListener("pointerdown", ({ target }) => {
  if (target.closest("button:enabled, a, .option")) pressedAt = performance.now();
});
function release() {
  if (pressedAt !== -Infinity) setTimeout(draw);
  pressedAt = -Infinity;
}
addEventListener("click", release, { capture: true });
addEventListener("pointercancel", release);
addEventListener("resize", draw);
addEventListener("hashchange", () => location.reload());
document.getElementById("people").onclick = () => panes.length && openPeople(panes[0].person);

listen({
  onNews: draw,
  onEnd(reason) {
    const usual = state.server
      ? "The demo has gone. If it is still running, reload this page."
      : "Open the whole address that the demo printed, with the part after the #.";
    Object.assign(document.getElementById("ended"), { textContent: reason || usual, hidden: false });
  },
});
