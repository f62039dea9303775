// The conversation: sending, and hearing of what others write.

const NO_THREAD = { version: "", status: "ended", messages: [] };
let thread = NO_THREAD;
let outbox = [];
let streamed = "";
let suggested = { after: 0, texts: [] };
let listening;

const lastId = (of = thread) => of.messages.at(-1)?.id || 0;
const hasChat = () => lastId() > 0 || outbox.length > 0;
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const unread = () => thread.messages.filter((one) => one.role != "visitor" && one.id > (kept.read || 0));
const explain = (error) => (error.status == 429 ? words.slow_down : words.not_sent);

// The server may tell of a message before the request that sent it has ended.
const arrived = (item) =>
  thread.messages.some((one) => one.id > item.after && one.role == "visitor" && one.text == item.text);

function receive(next, quietly) {
  const before = lastId();
  if (lastId(next) < before) return;
  thread = next;
  outbox = outbox.filter((item) => !(item.error && arrived(item)));
  const replies = next.messages.filter((one) => one.id > before && one.role != "visitor");
  if (replies.length) streamed = "";
  if (replies.length && !quietly) {
    announce(replies.map((one) => `${words[one.role]}: ${one.text}`).join("\n"));
    for (const { role, text } of replies) emit("message", { role, text });
  }
  draw();
  listen();
}

function forgetThread() {
  thread = NO_THREAD;
  suggested = { after: 0, texts: [] };
  kept.read = 0;
  made.clear();
}

function send(text) {
  outbox.push({ text, message_id: newId() });
  askedForm = null;
  open();
  draw(true);
  flush();
}

async function flush() {
  const item = outbox.find((one) => !one.error);
  if (!item || item.busy) return;
  item.busy = true;
  item.after ??= lastId();
  let answered;
  try {
    const { text, message_id } = item;
    const response = await call("messages", { text, message_id, language: setup.language });
    for await (const [name, data] of events(response)) {
      if (name == "text") streamed += data.text;
      if (name == "thread") answered = data;
      draw();
    }
    if (!answered) throw new Error();
  } catch (error) {
    if (!arrived(item)) announce((item.error = explain(error)));
  }
  item.busy = false;
  streamed = "";
  if (!outbox.includes(item)) return;
  if (!item.error) outbox = outbox.filter((one) => one != item);
  receive(answered || thread);
  flush();
}

// The same message_id, so a message that did arrive is not answered twice.
function retry(item) {
  item.error = null;
  outbox = [...outbox.filter((one) => one != item), item];
  focusComposer();
  draw();
  flush();
}

async function suggest() {
  const after = lastId();
  if (suggested.after == after || thread.typing) return;
  suggested = { after, texts: [] };
  const found = await ask("suggestions").catch(() => null);
  if (!found || suggested.after != after) return;
  suggested.texts = [...found.answers, ...found.questions];
  draw();
}

// A hidden tab holds no connection, since a browser has few to give. It looks in now and then.
async function listen() {
  const wanted = () => setup.shown && lastId() && (isOpen() || thread.status != "ended");
  if (listening || !wanted()) return;
  const mine = (listening = new AbortController());
  for (let failures = 0; wanted() && listening == mine; ) {
    try {
      const state = document.hidden ? "away" : "here";
      const known = thread;
      const next = await ask("updates", { version: known.version, state }, { signal: mine.signal });
      failures = 0;
      offline = false;
      // Nothing has overtaken this answer, so a shorter thread is one that has been erased.
      if (thread == known && lastId(next) < lastId()) forgetThread();
      receive(next);
      if (state == "away") await pause(20);
    } catch (error) {
      if (listening != mine) return;
      offline = ++failures > 1;
      draw();
      await pause(error.wait || Math.min(2 ** (failures - 1), 30) * (0.5 + Math.random()));
    }
  }
  if (listening == mine) listening = null;
}

function stopListening() {
  listening?.abort();
  listening = null;
}

function listenAnew() {
  stopListening();
  listen();
}
