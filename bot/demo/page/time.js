// Discord's timestamps, by the simulated server's clock.

import { state } from "./connection.js";
import { el } from "./dom.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60 };

function fromNow(seconds, locale) {
  const ahead = seconds - (Date.now() + state.clockAhead) / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, size]) => Math.abs(ahead) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ahead / size), unit);
}

export function timestamp(seconds, style, locale) {
  const date = new Date(seconds * 1000);
  const text = style === "R" ? fromNow(seconds, locale) : date.toLocaleString(locale, STYLES[style]);
  const time = el("time", { lang: locale, dateTime: date.toISOString() }, text);
  time.classList.toggle("ticking", style === "R");
  return time;
}

setInterval(() => {
  for (const time of document.querySelectorAll("time.ticking")) {
    const text = fromNow(Date.parse(time.dateTime) / 1000, time.lang);
    if (time.textContent !== text) time.textContent = text;
  }
}, 250);
