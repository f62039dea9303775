// Elements. Nothing is ever parsed as HTML, so text stays text, and a strict CSP is no obstacle.

const ICONS = {
  chat: "M12 3.5c5 0 9 3.4 9 7.8s-4 7.7-9 7.7q-1.5 0-2.8-.4L4.5 20.5l1-3.9Q3 14.5 3 11.3C3 6.9 7 3.5 12 3.5zM8.5 10h7m-7 3h4",
  down: "m6 9.5 6 6 6-6",
  close: "m6 6 12 12M18 6 6 18",
  send: "M12 19V5m-6 6 6-6 6 6",
  source: "M6 3h8l5 5v13H6zm4 10h5m-5 4h5",
  helpful: "M3 11h4v10H3zm4 0 4-8q3 0 3 3l-1 4h6q2.5.5 2 3l-1.5 6q-.6 2-2.5 2H7",
  unhelpful: "M3 13h4V3H3zm4 0 4 8q3 0 3-3l-1-4h6q2.5-.5 2-3l-1.5-6q-.6-2-2.5-2H7",
};

// As in h("button.chip", { onclick }, "Yes").
function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  if (tag == "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", true);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

const iconButton = (name, label, onclick) =>
  h("button.icon", { "aria-label": label, title: label, onclick }, icon(name));

const link = (href, text) =>
  /^https?:\/\//i.test(href) ? h("a", { href, target: "_blank", rel: "noopener noreferrer" }, text) : text;

// Code, bold and web addresses. An image is never fetched.
function inline(text) {
  const marks = /(```[^]*?```|`[^`\n]+`|\*\*[^*\s/](?:[^*\n]*[^*\s])?\*\*|https?:\/\/[^\s<>"]*[^\s<>".,;:!?)”»])/;
  return text.split(marks).map((part, place) => {
    if (place % 2 == 0) return part;
    if (part.startsWith("```")) return codeView(part);
    if (part.startsWith("`")) return h("code", {}, part.slice(1, -1));
    return part.startsWith("**") ? h("strong", {}, part.slice(2, -2)) : link(part, part);
  });
}

function codeView(fenced) {
  const indent = new RegExp(`^${fenced.match(/^\n*( *)/)[1]}`, "gm");
  return h("pre", {}, fenced.replace(indent, "").trim().replace(/^```([^\n`]*\n)?|\n?```$/g, ""));
}

function tableView(text) {
  const lines = text.trim().split("\n").filter((line, at) => at != 1 || /[^|:\s-]/.test(line));
  const cells = (line) => line.slice(1, -1).replaceAll("\\|", "\0").split("|");
  return h(".grid", { tabindex: 0 }, h("table", {}, lines.map((line, at) =>
    h("tr", {}, cells(line).map((cell) => h(at ? "td" : "th", {}, inline(cell.trim().replaceAll("\0", "|"))))))));
}

// The line of a suggested page takes the first of `pages` that it names.
function itemView(line, pages) {
  const at = pages.findIndex((one) => line.startsWith(`• ${one.title}`));
  if (at < 0) return h("span.item", {}, inline(line));
  const [page] = pages.splice(at, 1);
  return h("span.page", {}, h("strong", {}, link(page.link, page.title)),
    inline(line.slice(page.title.length + 2).replace(/^\s*:/, "").trim()));
}

// Fenced code, tables and the items of a list are set apart.
function formatted(text, [...pages]) {
  const blocks = /(\n*^ *```[^]*?```\n*|\n*(?:^\|.*\|$\n?){2,}\n*|^ *(?:\d+[.)]|[•*-]) (?!.*```).*\n?)/m;
  return text.split(blocks).flatMap((part, place) => {
    if (place % 2 == 0) return inline(part);
    const start = part.trimStart()[0];
    return start == "`" ? codeView(part) : start == "|" ? tableView(part) : itemView(part, pages);
  });
}

// Leaves alone what is in its place already, so that focus and a screen reader's place survive.
function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, at) => parent.children[at] == node || parent.insertBefore(node, parent.children[at]));
}

const made = new Map();

function once(key, make) {
  if (!made.has(key)) made.set(key, make());
  return made.get(key);
}

function timeOf(at) {
  const moment = new Date(at);
  const day = moment.toDateString() == new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  return moment.toLocaleString(setup.language, { ...day, hour: "numeric", minute: "2-digit" });
}

function thumbs(message) {
  const buttons = ["helpful", "unhelpful"].map((name) =>
    iconButton(name, words[name], async () => {
      const helpful = name == "helpful";
      show(helpful);
      try {
        await call("feedback", { message: message.id, helpful });
        message.helpful = helpful;
        announce(words.thanks);
      } catch {
        show(message.helpful);
      }
    }));
  const show = (helpful) => buttons.forEach((one, at) => one.setAttribute("aria-pressed", helpful === !at));
  show(message.helpful);
  return buttons;
}

function messageView(message, ...after) {
  const { role, text, citations = [], pages = [], at } = message;
  const sources = citations.map((one) =>
    h("li", {}, icon("source"), h("span", {}, link(one.link, one.title), !one.link && one.source && ` · ${one.source}`)));
  const signed = at && role != "visitor";
  return h(`.message.${role}`, {},
    h("span.unseen", {}, `${words[role]}: `),
    h(".bubble", { dir: "auto", title: at && !signed ? timeOf(at) : null },
      role == "visitor" ? text : formatted(text, pages),
      sources.length && h("ul.sources", { "aria-label": words.sources }, sources)),
    signed && h(".meta", {},
      h("span", { "aria-hidden": true }, `${words[role]} · ${timeOf(at)}`),
      message.rateable && thumbs(message)),
    after);
}

const chip = (text, onclick) => h("button.chip", { onclick, dir: "auto" }, text);

function formView(kind) {
  const types = { email: "email", phone: "tel" };
  const hints = { ...types, name: "name", company: "organization" };
  const fields = ["email", ...(kind == "demo" ? setup.details : [])].map((name) =>
    h("label", {}, name == "email" ? words.email : `${words[name]} (${words.optional})`,
      h("input", {
        name, type: types[name], autocomplete: hints[name], maxlength: 200,
        required: name == "email" ? "" : null, value: facts[name],
      })));
  const problem = h("p.problem", { role: "alert" });
  const submit = h("button.filled", { type: "submit" }, words[`${kind}_submit`]);
  const message_id = newId();
  async function onsubmit(event) {
    event.preventDefault();
    const { email, ...details } = Object.fromEntries(new FormData(event.target));
    submit.disabled = true;
    try {
      const answered = await ask("contact", { kind, email, details, message_id, language: setup.language });
      made.delete(`form ${kind}`);
      receive(answered);
      closeForm();
    } catch (error) {
      problem.textContent = error.status == 422 ? words.bad_email : explain(error);
    }
    submit.disabled = false;
  }
  const title = words[`${kind}_title`];
  return h("form.card", { onsubmit, "aria-label": title },
    h("div", {}, h("h3", {}, title), iconButton("close", words.close_form, closeForm)),
    fields, problem, submit);
}
