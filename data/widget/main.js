// Starting on each page, the timing of invitations, and what the page can ask for.

let setup = {};
let words = {};
let facts = {};
let consent = { true: true, false: false }[options.consent];
let page;
let pageSince;
let invitedHere;
let starting = Promise.resolve();
const counted = new Set();

function count(openers, clicked) {
  const fresh = openers.filter((one) => clicked || !counted.has(one.proof));
  if (!setup.tracking || !fresh.length || document.hidden) return;
  for (const one of fresh) counted.add(one.proof);
  tell("openers", { openers: fresh, clicked, consent });
}

async function load() {
  const languages = [options.language, document.documentElement.lang, ...navigator.languages];
  const { returning = visit.returning, ...visitor } = facts;
  const asker = kept;
  const next = await ask("start", {
    page: page.slice(0, 2000),
    title: document.title.slice(0, 200),
    languages: languages.filter(Boolean).slice(0, 10),
    visitor,
    returning: Boolean(returning),
    consent,
  });
  if (asker != kept) return;
  if (options.preview) Object.assign(next, JSON.parse(options.preview));
  const frame = (of) => JSON.stringify([of.language, of.title, of.greeting, of.form, of.token]);
  const changed = frame(next) != frame(setup);
  if (next.token != kept.token) forgetThread();
  setup = next;
  ({ words, token: kept.token } = next);
  for (const warning of next.warnings) console.warn(`Signalbox: ${warning}`);
  if (changed) build();
  if (!setup.shown) ui.panel.close();
  if (!host.isConnected) document.body.append(host);
  receive(next.thread, true);
  if (changed) draw(true);
  emit("ready", { visitorId: setup.visitor_id, conversationId: setup.visitor_id });
}

// One at a time, so that two starts cannot make two visitors.
function start(tries = 3) {
  starting = starting.then(load).catch((error) => {
    console.warn(`Signalbox: ${error.status ? error.message : `no answer. Is the key right, and ${location.origin} among the site's addresses?`}`);
    if (tries && (error.wait || !error.status)) pause(error.wait || 20).then(() => start(tries - 1));
  });
}

function invite() {
  const rules = setup.invite;
  if (!setup.shown || invitedHere || isOpen() || visit.opened || thread.status != "ended") return;
  if (visit.pages < rules.from_page || (visit.invites || 0) >= rules.per_visit) return;
  if (Date.now() - (kept.dismissed || 0) < rules.pause_hours * 3600e3) return;
  if (phone.matches && !rules.on_phones) return;
  inviting = invitedHere = true;
  visit.invites = (visit.invites || 0) + 1;
  draw();
}

// Only time with the page in sight counts. A single-page app's navigation is noticed here too.
function tick() {
  if (document.hidden) return;
  if (page != currentPage()) {
    page = currentPage();
    pageSince = Date.now();
    inviting = invitedHere = false;
    visit.pages = (visit.pages || 0) + 1;
    start();
  }
  if (!ui) return;
  if (!host.isConnected) document.body.append(host);
  const { after_seconds, at_scroll } = setup.invite;
  const { scrollTop, scrollHeight } = document.scrollingElement;
  if (after_seconds && Date.now() - pageSince >= after_seconds * 1000) invite();
  if (at_scroll && scrollTop && scrollTop + 1 >= ((scrollHeight - innerHeight) * at_scroll) / 100) invite();
}

const whenStarted = (action) => (...given) => void starting.then(() => ui && action(...given));
const commands = {
  open: whenStarted(open),
  close: whenStarted(close),
  form: whenStarted(openForm),
  ask: whenStarted((text) => String(text).trim() && send(String(text).trim())),
  convert: whenStarted(() => lastId() && tell("conversion", { consent })),
  identify(given) {
    facts = { ...facts, ...given };
    if (page) start();
  },
  consent(given = true) {
    consent = Boolean(given);
    if (!consent) {
      setup.tracking = false;
      storage("localStorage", null);
      if (ui) save();
    }
    if (page) start();
  },
  reset() {
    storage("localStorage", null);
    become({ staff: kept.staff });
  },
};

function become(visitor) {
  stopListening();
  storage("sessionStorage", null);
  [kept, visit, facts, outbox] = [visitor, { pages: 1 }, {}, []];
  forgetThread();
  if (ui) build();
  if (page) start();
  draw();
}

// Otherwise this tab would go on showing, and would store again, a visitor who has signed out.
function onOtherTab({ key }) {
  if (key != storageKey || !shared || !kept.token) return;
  const theirs = storage("localStorage");
  if (!theirs.token) setup.tracking = false;
  else if (theirs.token == kept.token) Object.assign(kept, theirs);
  else become(theirs);
}

function run(name, ...given) {
  if (!commands[name]) throw new Error(`Signalbox has no command ${name}. Use ${Object.keys(commands).join(", ")}.`);
  commands[name](...given);
}

function begin() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  shadow.adoptedStyleSheets = [sheet];
  // The page's own shortcuts cannot tell that these keys are typed into a field.
  for (const name of ["keydown", "keypress", "keyup"]) shadow.addEventListener(name, (event) => event.stopPropagation());

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) pageSince -= Date.now();
    else pageSince += Date.now();
    tick();
    draw();
    // A page that is closing is hidden too, and its "away" must not overtake its "left".
    setTimeout(listenAnew, document.hidden ? 1000 : 0);
  });
  document.documentElement.addEventListener("mouseleave", (event) => {
    if (event.clientY <= 0 && setup.invite?.on_exit) invite();
  });
  addEventListener("pagehide", () => {
    // To the address that it has been calling, so that there is no preflight to wait for.
    if (listening) tell("updates", { state: "left" });
    stopListening();
  });
  addEventListener("storage", onOtherTab);
  addEventListener("hashchange", () => {
    if (!isStaffLink()) return;
    kept.staff = true;
    start();
  });
  for (const name of ["online", "pageshow"]) addEventListener(name, listenAnew);
  for (const media of [darkDevice, phone]) media.addEventListener("change", () => draw());
  // A phone's keyboard shrinks only the visual viewport.
  visualViewport.addEventListener("resize", () => {
    ui?.root.style.setProperty("--height", `${visualViewport.height}px`);
    ui?.root.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  });

  // Consent and the visitor's facts come before the first request, and the rest after it.
  try {
    facts = { ...JSON.parse(options.visitor || "{}") };
  } catch {
    console.warn("Signalbox: data-visitor is not JSON.");
  }
  const early = window.Signalbox?.q || [];
  const isFirst = (given) => ["consent", "identify", "reset"].includes(given[0]);
  for (const given of early.filter(isFirst)) run(...given);
  window.Signalbox = run;
  tick();
  setInterval(tick, 500);
  for (const given of early) if (!isFirst(given)) run(...given);
}

if (!document.signalbox) {
  document.signalbox = true;
  window.Signalbox ||= (...given) => (window.Signalbox.q ||= []).push(given);
  document.readyState == "loading" ? document.addEventListener("DOMContentLoaded", begin) : begin();
}
