// The launcher, the invitation and the chat's panel.

const host = document.createElement("signalbox-widget");
const shadow = host.attachShadow({ mode: "open" });
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
let ui;
let askedForm = null;
let closedFormAt = 0;
let offline = false;
let inviting = false;
let pinned = {};

const isOpen = () => Boolean(ui?.panel.open);
const emit = (name, detail) => dispatchEvent(new CustomEvent(`signalbox:${name}`, { detail }));

function announce(text) {
  ui.voice.replaceChildren(h("p", {}, text));
}

// On a phone the keyboard would cover the reply.
function focusComposer() {
  (phone.matches ? ui.scroll : ui.input).focus({ preventScroll: true });
}

function open() {
  if (!setup.shown || isOpen()) return;
  phone.matches ? ui.panel.showModal() : ui.panel.show();
  inviting = false;
  visit.open = visit.opened = true;
  draw(true);
  focusComposer();
  listen();
  emit("open");
}

function close() {
  if (!isOpen()) return;
  ui.panel.close();
  visit.open = false;
  draw();
  ui.launcher.focus();
  emit("close");
}

function openForm() {
  askedForm = setup.form;
  open();
  draw(true);
  ui.extra.querySelector("input")?.focus();
}

function closeForm() {
  askedForm = null;
  closedFormAt = lastId();
  draw();
  focusComposer();
}

function dismiss() {
  if (inviting) kept.dismissed = Date.now();
  inviting = false;
  kept.read = lastId();
  draw();
  ui.launcher.focus();
}

function fitComposer() {
  ui.send.disabled = !ui.input.value.trim();
  ui.input.style.height = "auto";
  if (ui.input.value) ui.input.style.height = `${ui.input.scrollHeight}px`;
}

function submitTyped(event) {
  event.preventDefault();
  const text = ui.input.value.trim();
  if (!text) return;
  ui.input.value = visit.draft = "";
  fitComposer();
  ui.input.focus();
  send(text);
}

function onTyping() {
  visit.draft = ui.input.value;
  fitComposer();
  save();
}

function onKey(event) {
  if (event.isComposing) return;
  if (event.key == "Escape") isOpen() ? close() : ui.invite.hidden || dismiss();
  if (event.key == "Enter" && event.target == ui.input && !event.shiftKey) submitTyped(event);
}

function sayOnClick(text) {
  focusComposer();
  send(text);
}

function build() {
  ui?.root.remove();
  made.clear();
  ui = {
    launcher: h("button.launcher.filled", { "aria-haspopup": "dialog", onclick: () => (isOpen() ? close() : open()) }),
    invite: h(".invite"),
    status: h("p"),
    banner: h("p.banner", { role: "status" }),
    log: h("div", { role: "log", "aria-live": "off", "aria-label": words.conversation }),
    extra: h("div"),
    chips: h(".chips", { role: "group", "aria-label": words.suggestions }),
    input: h("textarea", {
      rows: 1, maxlength: setup.message_chars, dir: "auto", enterkeyhint: "send",
      placeholder: words.placeholder, "aria-label": words.message, oninput: onTyping,
    }, visit.draft),
    send: h("button.icon.filled", { type: "submit", "aria-label": words.send }, icon("send")),
    form: h("button", { onclick: openForm }, words[`${setup.form}_title`]),
    person: h("button", { onclick: () => sayOnClick(words.person_request) }, words.person),
    voice: h(".unseen", { "aria-live": "polite" }),
  };
  ui.scroll = h(".scroll", { tabindex: 0, role: "group", "aria-label": words.conversation }, ui.log, ui.extra, ui.chips);
  ui.panel = h("dialog.panel", { "aria-label": setup.title, oncancel: close },
    h(".top.filled", {},
      h("span.avatar", { "aria-hidden": true }, [...setup.title][0].toUpperCase()),
      h("div", {}, h("h2", {}, setup.title), ui.status),
      iconButton("close", words.close, close)),
    ui.banner, ui.scroll,
    h("form.composer", { onsubmit: submitTyped }, ui.input, ui.send),
    h(".more", {}, ui.form, ui.person));
  ui.root = h("aside.widget", { lang: setup.language, "aria-label": words.chat, onkeydown: onKey },
    ui.launcher, ui.invite, ui.panel);
  shadow.append(ui.root);
  // Not show(): a page that loads must not lose its focus to the chat.
  ui.panel.open = Boolean(visit.open ?? "open" in options) && !phone.matches;
  fitComposer();
}

function paint() {
  const [red, green, blue] = setup.color.match(/\w\w/g).map((hex) => ((parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4);
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
  ui.root.style.setProperty("--accent", setup.color);
  ui.root.style.setProperty("--on-accent", isLight ? "#000" : "#fff");
  ui.root.classList.toggle("dark", setup.theme == "dark" || (setup.theme == "auto" && darkDevice.matches));
  ui.root.classList.toggle("left", setup.side == "left");
  ui.root.classList.toggle("phone", phone.matches);
  ui.root.hidden = !setup.shown;
}

function openerChips(place) {
  return setup.openers.map((opener) =>
    once(`${place} ${opener.question}`, () => chip(opener.question, () => {
      count([opener], true);
      open();
      sayOnClick(opener.question);
    })));
}

function drawLog() {
  const nodes = [
    once("greeting", () => messageView({ role: "assistant", text: setup.greeting })),
    ...thread.messages.map((one) => once(one.id, () => messageView(one))),
    ...outbox.filter((item) => !arrived(item)).map((item) =>
      once(`${item.message_id} ${item.error}`, () =>
        messageView({ role: "visitor", text: item.text }, item.error &&
          h("p.problem", {}, `${item.error} `, h("button.link", { onclick: () => retry(item) }, words.retry))))),
  ];
  const waits = thread.typing || outbox.some((item) => !item.error && !arrived(item));
  if (streamed) nodes.push(messageView({ role: "assistant", text: streamed }));
  else if (waits && thread.status != "human") {
    nodes.push(once("dots", () =>
      h(".message", {}, h(".bubble.dots", { role: "img", "aria-label": words.typing }, h("i"), h("i"), h("i")))));
  }
  arrange(ui.log, nodes);
}

function drawOffers() {
  const idle = !thread.typing && outbox.every((item) => item.error);
  const form = askedForm || (idle && closedFormAt != lastId() && thread.form);
  arrange(ui.extra, form ? [once(`form ${form}`, () => formView(form))] : []);
  let chips = [];
  if (idle && !askedForm && thread.status == "ended") {
    chips = openerChips("panel");
    count(setup.openers);
  } else if (idle && !askedForm) {
    suggest();
    chips = suggested.texts.map((text) => once(`chip ${text}`, () => chip(text, () => sayOnClick(text))));
  }
  arrange(ui.chips, chips);
}

function drawLauncher() {
  const news = unread();
  const label = isOpen() ? words.close : news.length ? `${words.open} (${words.unread}: ${news.length})` : words.open;
  ui.launcher.setAttribute("aria-label", label);
  ui.launcher.setAttribute("aria-expanded", isOpen());
  ui.launcher.replaceChildren(icon(isOpen() ? "down" : "chat"), news.length ? h("span.badge", {}, news.length) : "");

  const text = news.at(-1)?.text || (inviting && setup.greeting);
  ui.invite.hidden = isOpen() || !text;
  if (ui.invite.hidden) return;
  const note = once(`note ${text}`, () => h(".note", {},
    h("button.words", { onclick: open }, h("strong", {}, setup.title), h("span", { dir: "auto" }, text)),
    iconButton("close", words.dismiss, dismiss)));
  const chips = once("invited", () => h(".chips"));
  arrange(chips, news.length ? [] : openerChips("invite"));
  arrange(ui.invite, [note, chips]);
  if (!news.length) count(setup.openers);
}

// To the end, but a reply that would not be seen whole is read from its start. It is put there only
// once, so that nobody who has read on is taken back.
function follow(atEnd) {
  const { scroll, log } = ui;
  const stayed = Math.abs(scroll.scrollTop - pinned.top) < 1;
  if (!atEnd && !stayed) return;
  const [last, place] = [log.lastElementChild, log.children.length];
  const start = last.offsetTop - 8;
  const pins = !askedForm && last.matches(".assistant") && (stayed || pinned.place != place) &&
    start < scroll.scrollHeight - scroll.clientHeight;
  scroll.scrollTop = pins ? start : scroll.scrollHeight;
  pinned = pins ? { place, top: scroll.scrollTop } : { place: pinned.place };
}

function draw(toEnd) {
  if (!ui) return;
  const { scroll } = ui;
  const atEnd = toEnd || scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 60;
  paint();
  // All outside a modal dialog is silent.
  const speaker = isOpen() ? ui.panel : ui.root;
  if (ui.voice.parentNode != speaker) speaker.append(ui.voice);
  if (isOpen() && setup.shown) {
    if (!document.hidden) kept.read = lastId();
    const withPerson = ["waiting", "human"].includes(thread.status);
    ui.status.textContent = words[withPerson ? `status_${thread.status}` : "status"];
    const banner = offline ? words.offline : setup.simulated ? words.simulated : "";
    if (ui.banner.textContent != banner) ui.banner.textContent = banner;
    ui.banner.hidden = !banner;
    ui.form.hidden = !setup.form;
    ui.person.hidden = withPerson || !setup.hands_over;
    drawLog();
    drawOffers();
    follow(atEnd);
  }
  drawLauncher();
  save();
}
