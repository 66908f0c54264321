// Discord's markdown, as elements. `pane` is who reads it, and takes them where a link leads.

import { byId, state } from "./connection.js";
import { el } from "./dom.js";
import { timestamp } from "./time.js";

const wrap = (tag) => (found, pane) => el(tag, {}, inline(found[1], pane));
const maskedLink = (found, pane) => link(found[2], pane, inline(found[1], pane));
const mention = (text) => el("span.mention", {}, text);

// At each place in the text, the first that matches is used.
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (found) => found[1]],
  [/(``?)([^]+?)\1(?!`)/y, (found) => el("code", {}, found[2])],
  [/<@!?(\d+)>/y, (found) => mention(`@${nameOf([...state.server.people, state.server.bot], found[1])}`)],
  [/<@&(\d+)>/y, (found) => mention(`@${nameOf(state.server.roles, found[1]).replace(/^@/, "")}`)],
  [/<#(\d+)>/y, (found, pane) => placeLink(pane, found[1])],
  [/<(\/[\w -]+):\d+>/y, (found) => mention(found[1])],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (found, pane) => timestamp(+found[1], found[2] ?? "f", pane.locale)],
  [/\[((?:\\.|[^\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, maskedLink],
  [/<(https?:\/\/[^\s>]+)>/y, (found, pane) => link(found[1], pane)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (found, pane) => link(found[0], pane)],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<=\S)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, wrap("span.spoiler")],
];

const nameOf = (list, id) => byId(list, id)?.name ?? "unknown";

function placeLink(pane, place, message, label) {
  const onclick = (event) => {
    event.preventDefault();
    pane.goTo(place, message);
  };
  if (label) return el("a", { href: "", onclick }, label);
  return el("a.mention", { href: "", onclick }, `#${nameOf(state.server.places, place)}`, message && " › 💬");
}

/** A link to a channel or a message goes there on this page. */
export function link(url, pane, label) {
  const inside = url.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/);
  if (inside) return placeLink(pane, inside[1], inside[2], label);
  if (!/^https?:\/\//.test(url)) return el("span", {}, label ?? url);
  return el("a", { href: url, target: "_blank", rel: "noreferrer" }, label ?? url);
}

function matchAt(text, at) {
  for (const [pattern, draw] of INLINE) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) return { found, draw };
  }
  return null;
}

function inline(text, pane) {
  const nodes = [""];
  for (let at = 0; at < text.length; ) {
    const match = matchAt(text, at);
    if (match) nodes.push(match.draw(match.found, pane), "");
    else nodes[nodes.length - 1] += text[at];
    at += match ? match.found[0].length : 1;
  }
  return nodes;
}

function list(tag, lines, pane) {
  const items = lines.trimEnd().split("\n");
  const drawn = items.map((item) => el("li", {}, inline(item.replace(/^ *\S+ /, ""), pane)));
  return el(tag, tag === "ol" ? { start: parseInt(lines, 10) } : {}, drawn);
}

const BLOCKS = [
  [/^```(?:\w*\n)?([^]*?)\n?```\n?/, (found) => el("pre", {}, found[1])],
  [/^(#{1,3}) +(.+)\n?/, (found, pane) => el(`h${found[1].length + 2}`, {}, inline(found[2], pane))],
  [/^-# +(.+)\n?/, wrap("small")],
  [/^>>> ([^]*)/, (found, pane) => el("blockquote", {}, markdown(found[1], pane))],
  [/^(?:> .*\n?)+/, (found, pane) => el("blockquote", {}, markdown(found[0].replace(/^> /gm, ""), pane))],
  [/^(?: *[-*] .+\n?)+/, (found, pane) => list("ul", found[0], pane)],
  [/^(?: *\d{1,9}\. .+\n?)+/, (found, pane) => list("ol", found[0], pane)],
  [/^([^\n]*)\n?/, wrap("p")],
];

export function markdown(text, pane) {
  const blocks = [];
  for (let rest = text; rest; ) {
    const [pattern, draw] = BLOCKS.find(([pattern]) => pattern.test(rest));
    const found = pattern.exec(rest);
    blocks.push(draw(found, pane));
    rest = rest.slice(found[0].length);
  }
  return el("div.text", {}, blocks);
}
