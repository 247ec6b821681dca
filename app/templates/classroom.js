"use strict";
const [form, main, statusLine] = ["form", "main", "[role=status]"].map((part) => document.querySelector(part));
const fields = () => Object.fromEntries(new FormData(form));
let asked = 0;
let shown = fields();

// What each mention on the page was found to be, in words.
function answers() {
  const view = viewOf(main.querySelector(".document") ?? {});
  const words = (n) => `“${view.spans[n].textContent}”`;
  return new Map(view?.mentions.map((mention, n) => [`${mention.start},${mention.end}`, {
    words: words(n),
    answer: mention.type ?? (mention.antecedent ? words(view.at(mention.antecedent)) : mention.status),
  }]));
}

function changes(before, after) {
  const changed = [...after].filter(([place, { answer }]) => before.has(place) && before.get(place).answer !== answer);
  const listed = changed.slice(0, 6).map(([place, { words, answer }]) => `${words} was ${before.get(place).answer}, and is ${answer}`);
  return changed.length ? `${changed.length} changed: ${listed.join("; ")}.` : "Nothing changed.";
}

function refusal(text) {
  const [length, longest] = [[...text].length, Number(form.dataset.longest)];
  if (!text.trim()) return "Type or paste some English, and press Resolve.";
  if (length <= longest) return "";
  const [has, limit] = [length, longest].map((count) => count.toLocaleString("en"));
  return `This text has ${has} characters, and the limit here is ${limit}. Shorten it, or use: antecede resolve --to html`;
}

async function pageFor(state) {
  const alert = (message) => [Object.assign(element("p", message), { role: "alert" })];
  if (refusal(state.text)) return alert(refusal(state.text));
  try {
    const response = await fetch("/", { method: "POST", body: new URLSearchParams(state) });
    return [...new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main").childNodes];
  } catch {
    return alert("The server did not answer. Start it again with: antecede serve");
  }
}

async function resolve() {
  const [mine, state] = [++asked, fields()];
  main.ariaBusy = "true";
  statusLine.textContent = "Resolving…";
  const nodes = await pageFor(state);
  if (mine !== asked) return;
  const before = answers();
  main.replaceChildren(...nodes);
  main.ariaBusy = "false";
  const isSameText = state.text === shown.text && before.size > 0;
  statusLine.textContent = isSameText ? changes(before, answers()) : "";
  shown = state;
}

function showSliders() {
  for (const slider of form.querySelectorAll(".slider")) {
    const value = slider.querySelector("input").value;
    slider.querySelector("output").value = value;
    slider.classList.toggle("moved", Number(value) !== Number(slider.querySelector("button").value));
  }
}

// The history holds the form, so that a reload or a step back gives the same text and result.
let isDraft = false;

function remember({ draft }) {
  const isNew = !isDraft && JSON.stringify(fields()) !== JSON.stringify(history.state);
  history[isNew ? "pushState" : "replaceState"](fields(), "");
  isDraft = draft;
}

function restore() {
  for (const field of form.querySelectorAll("[name]")) {
    if (field.type === "checkbox") field.checked = field.name in history.state;
    else field.value = history.state[field.name];
  }
  isDraft = false;
  shown = {};
  showSliders();
  resolve();
}

function submit() {
  showSliders();
  remember({ draft: false });
  resolve();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("change", ({ target }) => target.name !== "text" && submit());
form.addEventListener("input", ({ target }) => (target.name === "text" ? remember({ draft: true }) : showSliders()));
form.addEventListener("click", ({ target }) => {
  if (!target.matches(".slider button")) return;
  target.closest(".slider").querySelector("input").value = target.value;
  submit();
});
addEventListener("popstate", restore);
if (history.state) restore();
else history.replaceState(fields(), "");
