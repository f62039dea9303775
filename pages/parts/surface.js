// data-act      sends that action, with data-value, the named fields and the ticked boxes
// data-key      the key that presses it, or puts the cursor in it
// data-decides  waits until a new subject has been on screen long enough to be seen
// data-keep     a field whose text survives a reload, under that name
// data-insert   puts that text in the reply
// data-filters  a field that hides the dialog's list items which lack its text
// data-confirms Enter on it presses the main button, which with the focus a typed space would too
const SEEN_MS = 350;
const PATIENCE_MS = 15000;
const PRESENCE_MS = 15000;
const OWN_BUTTONS = '[class*="st-key-approve-"] button, [class*="st-key-reject-"] button';

const senders = new WeakMap();
const drawn = new WeakMap();
let shown = {};
let shownAt = 0;
let waiting = null;
let lastFill = null;
let presentAt = 0;
let tellPresence = () => {};

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const seen = () => performance.now() - shownAt > SEEN_MS;
const busy = () => waiting && Date.now() - waiting.since < PATIENCE_MS;

function send(source, name, value = "") {
  const root = source.closest(".sb-surface");
  const named = all("[name]", root).filter((one) => one.type !== "checkbox" || one.checked);
  waiting = { number: `${Date.now()}-${Math.random()}`, since: Date.now() };
  source.setAttribute("aria-busy", "true");
  senders.get(root)("action", {
    name,
    value,
    number: waiting.number,
    fields: Object.fromEntries(named.map((one) => [one.name, one.value])),
    ticked: all("[data-tick]:checked").map((one) => one.value),
    subject: shown.subject ?? "",
    version: shown.version ?? null,
  });
}

function write(text, whole) {
  const reply = document.getElementById("reply");
  reply.focus();
  if (whole || reply.value === reply.defaultValue) reply.select();
  // Unlike setting the value, this can be undone.
  document.execCommand("insertText", false, text);
  const blank = /\{(name|company)\}/.exec(reply.value);
  if (blank) reply.setSelectionRange(blank.index, blank.index + blank[0].length);
}

function onClick(event) {
  const target = event.target.closest?.(`.sb-surface :is(a, button), ${OWN_BUTTONS}`);
  if (!target) return;
  const { act, value, insert, tickAll } = target.dataset;
  const decides = "decides" in target.dataset || target.matches(OWN_BUTTONS);
  if (decides && (event.detail > 1 || !seen())) {
    event.preventDefault();
    event.stopPropagation();
  } else if (insert !== undefined) {
    target.closest("dialog")?.close();
    write(insert, false);
  } else if (tickAll !== undefined) {
    const boxes = all("[data-tick]");
    const tick = boxes.some((one) => !one.checked);
    for (const box of boxes) box.checked = tick;
  } else if (act === "close") {
    target.closest("dialog").close();
  } else if (act && !(target.href && (event.ctrlKey || event.metaKey || event.shiftKey))) {
    event.preventDefault();
    if (!busy()) send(target, act, value);
  }
}

function walk(dialog, step) {
  const items = all("li:not([hidden]) button:first-of-type", dialog);
  items.at((items.indexOf(document.activeElement) + step) % items.length)?.focus();
}

function pressed(event, dialog) {
  const field = event.target.closest?.("textarea, select, input:not([type=checkbox])");
  const scope = dialog ?? document;
  if (event.key === "Enter" && field?.closest(".sb-surface")) {
    if ("filters" in field.dataset) return scope.querySelector("li:not([hidden]) button");
    const sends = event.ctrlKey || event.metaKey || field.matches("input");
    return sends && (field.closest("details") ?? scope).querySelector("[data-default]");
  }
  if (event.key === "Enter" && event.target.matches?.("[data-confirms]")) {
    return scope.querySelector(".sb-main");
  }
  if (field || event.ctrlKey || event.metaKey || event.altKey) return null;
  const key = event.key.toLowerCase();
  const own = key === "a" && !dialog ? ', [class*="st-key-approve-"] button' : "";
  const found = all(`[data-key="${CSS.escape(key)}"]${own}`, scope);
  return found.find((one) => one.checkVisibility());
}

function onKey(event) {
  if (!event.key || event.isComposing || !document.querySelector(".sb-surface")) return;
  if (document.querySelector('[role="dialog"], [role="listbox"]')) return;
  const dialog = document.querySelector(".sb-surface dialog[open]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (dialog && step && !event.target.matches("textarea, select")) {
    event.preventDefault();
    return walk(dialog, step);
  }
  if (event.key === "Escape" && !dialog) return event.target.blur?.();
  const target = pressed(event, dialog);
  if (!target) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (target.matches("textarea, select")) {
    target.focus();
    target.setSelectionRange?.(target.value.length, target.value.length);
  } else if (!event.repeat || "repeats" in target.dataset) {
    target.click();
  }
}

function onInput({ target }) {
  if (!target.closest?.(".sb-surface")) return;
  const { keep, filters, act } = target.dataset;
  if (keep) sessionStorage.setItem(keep, target.value);
  if (act) send(target, act, target.name);
  if (filters === undefined) return;
  for (const item of all("li", target.closest("dialog"))) {
    item.hidden = !item.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  }
}

function onActivity() {
  if (Date.now() - presentAt < PRESENCE_MS || !document.querySelector(".sb-surface")) return;
  presentAt = Date.now();
  setTimeout(() => busy() || tellPresence(), 1000);
}

function replace(region, html) {
  const before = new Map(all("[id]", region).map((one) => [one.id, [one, one.scrollTop]]));
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.innerHTML = html;
  const dialog = region.querySelector("dialog");
  dialog?.showModal();
  dialog?.addEventListener("close", () => {
    drawn.delete(region);
    send(dialog, "close");
  });
  for (const one of all("[id]", region)) {
    const [old, scrolled] = before.get(one.id) ?? [];
    if (one.dataset.keep) one.value = sessionStorage.getItem(one.dataset.keep) ?? one.value;
    else if (old?.type === "checkbox") one.checked = old.checked;
    else if (old?.matches("input, textarea")) one.value = old.value;
    else if (old?.matches("details")) one.open = old.open;
    if (scrolled) one.scrollTop = scrolled;
    // The next review's reply does not get the cursor, or its keys would be typed into the draft.
    if (one.id === focused && one.dataset.keep === old.dataset.keep) one.focus({ preventScroll: true });
  }
  const current = region.querySelector('[aria-current="true"]');
  if (current && !before.get(current.id)?.[0].matches('[aria-current="true"]')) {
    requestAnimationFrame(() => current.scrollIntoView({ block: "nearest" }));
  }
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
addEventListener("input", onInput, true);
for (const name of ["keydown", "pointermove", "pointerdown"]) addEventListener(name, onActivity, true);

export default function ({ data, parentElement, setTriggerValue, setStateValue }) {
  const make = (parent, name) =>
    parent.querySelector(`:scope > .${name}`) ??
    parent.appendChild(Object.assign(document.createElement("div"), { className: name }));
  const root = make(parentElement, "sb-surface");
  senders.set(root, setTriggerValue);

  if ("subject" in data) {
    if (data.subject !== shown.subject || data.version !== shown.version) shownAt = performance.now();
    shown = data;
    root.dataset.subject = data.subject;
    tellPresence = () => setStateValue("presence", Date.now());
    if (data.done === waiting?.number) {
      waiting = null;
      for (const one of all(".sb-surface [aria-busy]")) one.removeAttribute("aria-busy");
    }
  }
  for (const [name, html] of Object.entries(data.regions)) {
    const region = make(root, `sb-at-${name}`);
    // A dialog that was just closed here must not come back before the server has heard of it.
    if (drawn.get(region) === html || (waiting && html.includes("<dialog"))) continue;
    drawn.set(region, html);
    replace(region, html);
  }
  if (data.fill && data.fill.number !== lastFill) {
    lastFill = data.fill.number;
    write(data.fill.text, true);
  }
  if (data.counts) dispatchEvent(new CustomEvent("sb-counts", { detail: data.counts }));
}
