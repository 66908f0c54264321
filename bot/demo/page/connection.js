// The socket to the demo, and what it has said of the server.

const secret = `?secret=${encodeURIComponent(location.hash.slice(1))}`;
const socket = new WebSocket(`ws://${location.host}/socket${secret}`);
const waiting = new Map();
let asked = 0;

export const state = { server: null, panes: {}, messages: new Map(), clockAhead: 0 };

export function listen({ onNews, onEnd }) {
  socket.onmessage = ({ data }) => {
    const { news, number, ...answer } = JSON.parse(data);
    if (news) {
      remember(news);
      onNews();
    } else {
      waiting.get(number)?.(answer);
      waiting.delete(number);
    }
  };
  socket.onclose = ({ reason }) => {
    waiting.forEach((resolve) => resolve({ error: "The demo has ended." }));
    onEnd(reason);
  };
}

function remember({ now, server, panes, messages }) {
  Object.assign(state, { server, panes, clockAhead: now * 1000 - Date.now() });
  const shown = new Set(Object.values(panes).flatMap((pane) => pane.messages));
  for (const message of messages) state.messages.set(message.id, message);
  for (const id of state.messages.keys()) if (!shown.has(id)) state.messages.delete(id);
}

/** Resolves to the answer, which has an `error` if the request was refused. */
export function ask(request) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ error: "The demo has ended." });
  socket.send(JSON.stringify([++asked, request]));
  return new Promise((resolve) => waiting.set(asked, resolve));
}

export const byId = (list, id) => list.find((each) => each.id === id);

export function fileAddress(url, message) {
  const attached = message.attachments.find((file) => `attachment://${file.filename}` === url);
  return new URL(attached?.url ?? url).pathname + secret;
}
