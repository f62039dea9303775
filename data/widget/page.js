// The page that holds the script: its settings, its storage, and calls to the server.

const script = document.currentScript;
const options = script.dataset;
const base = new URL(`widget/${options.key}/`, script.src);
const phone = matchMedia("preview" in options ? "not all" : "(max-width: 480px), (max-height: 420px)");
const storageKey = `signalbox:${options.key}`;
const isStaffLink = () => location.hash == "#signalbox-staff";
const currentPage = () => options.page || location.pathname;

// A browser may refuse storage. The chat then lasts as long as the page.
function storage(name, value) {
  try {
    if ("preview" in options) return {};
    if (value === undefined) return JSON.parse(window[name].getItem(storageKey)) || {};
    value ? window[name].setItem(storageKey, JSON.stringify(value)) : window[name].removeItem(storageKey);
  } catch {}
  return {};
}

let shared = false;
let visit = storage("sessionStorage");
let kept = { ...visit.kept, ...storage("localStorage") };
visit.returning ??= Boolean(kept.token);
if (isStaffLink()) kept.staff = true;

// Without consent, only what the visitor has asked for is kept, and only in this tab.
function save() {
  shared ||= setup.tracking;
  if (setup.tracking) storage("localStorage", kept);
  const needed = setup.tracking || kept.dismissed || kept.staff || hasChat();
  storage("sessionStorage", needed ? { ...visit, kept: setup.tracking ? {} : kept } : null);
}

async function call(route, body = {}, more = {}) {
  const headers = { "Content-Type": "application/json" };
  if (kept.token) headers.Authorization = `Bearer ${kept.token}`;
  const response = await fetch(new URL(route + (kept.staff ? "?staff=1" : ""), base), {
    method: "POST",
    // A console's sign-in cookie only marks the visitor as staff.
    credentials: "include",
    headers,
    body: JSON.stringify(body),
    ...more,
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const wait = Number(response.headers.get("Retry-After"));
  throw Object.assign(new Error(detail), { status: response.status, wait });
}

const ask = async (...request) => (await call(...request)).json();
const tell = (route, body) => call(route, body, { keepalive: true }).catch(() => {});
const pause = (seconds) => new Promise((go) => setTimeout(go, seconds * 1000));

// Server-sent events. EventSource cannot post, nor send a token in a header.
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done; ) {
    const blocks = (rest + read.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const found = /^event: (\w+)\ndata: ([^]*)/.exec(block);
      if (found) yield [found[1], JSON.parse(found[2])];
    }
  }
}
