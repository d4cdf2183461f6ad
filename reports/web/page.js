// What every page has: its data, its two languages and its two themes.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const root = document.documentElement;
const darkPreferred = matchMedia("(prefers-color-scheme: dark)");
// Called whenever the language or the theme has changed.
const restylers = [];

function say(code, values = {}) {
  const show = (value) => (typeof value === "number" ? Math.round(value).toLocaleString("en") : value);
  return data.words[code][root.lang].replace(/\{(\w+)\}/g, (_, name) => show(values[name]));
}

// Children that are strings become text, never markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(code, onclick) {
  return element("button", { onclick, name: code }, say(`viewer.${code}`));
}

function restyle() {
  for (const each of document.querySelectorAll("nav button")) each.textContent = say(`viewer.${each.name}`);
  document.title = document.querySelector(`main[lang=${root.lang}] h1`).textContent;
  restylers.forEach((each) => each());
}

document.querySelector("nav").append(
  button("language", () => {
    root.lang = root.lang === "en" ? "zh" : "en";
    restyle();
  }),
  button("theme", () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : darkPreferred.matches;
    root.dataset.theme = dark ? "light" : "dark";
    restyle();
  }),
);
darkPreferred.addEventListener("change", restyle);
