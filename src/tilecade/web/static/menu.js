// A menu of real buttons and fields, from the description in `web/menus.py`.
// The program owns the selection, and the focus follows it.

import { find, make } from "./dom.js";
import { report, tap } from "./inputs.js";
import { aside, logo, plot } from "./pictures.js";

/**
 * @typedef {object} Row
 * @property {number} index
 * @property {"action" | "choice" | "field" | "record" | "fact" | "heading" | "text" | "plot"} kind
 * @property {string[]} cells
 * @property {number | null} fraction
 * @property {boolean} marked
 * @property {boolean} secret
 *
 * @typedef {{rightAligned: boolean[], width: number, rows: Row[]}} Group a table has columns
 *
 * @typedef {object} Page
 * @property {string} title
 * @property {boolean} logo
 * @property {string} aside its kind, if there is one
 * @property {Group[]} groups
 * @property {string} help
 * @property {number | null} selected
 * @property {string} back what going back does
 * @property {boolean} tabMoves
 */

const menu = find("#menu", HTMLElement);
const title = make("h1");
const back = make("button", { className: "back", onclick: () => tap("Escape") });
const list = make("div", { className: "rows" });
const help = make("p", { id: "help" });
const panel = make("div", { className: "panel" }, make("header", {}, back, title), list);
menu.append(make("div", { className: "sheet" }, logo, panel, help), aside);

/** @type {Page | null} */
let shown = null;
/** @type {HTMLElement[]} */
let rows = [];

export const tabMoves = () => shown?.tabMoves ?? false;

/** @param {Page | null} page */
export function showMenu(page) {
  const before = shown;
  shown = page;
  menu.hidden = !page;
  if (!page) return list.replaceChildren();
  const isRebuilt = !before || shapeOf(before) !== shapeOf(page);
  if (isRebuilt) {
    rows = [];
    list.replaceChildren(...page.groups.map(makeGroup));
    if (before?.title !== page.title) list.scrollTop = 0;
  }
  Object.assign(menu.dataset, { logo: page.logo, aside: page.aside });
  menu.style.setProperty("--widest", `${Math.max(0, ...page.groups.map(({ width }) => width))}`);
  title.textContent = page.title;
  back.ariaLabel = back.title = page.back || "back";
  help.textContent = page.help;
  page.groups.forEach((group, at) =>
    fillGroup(/** @type {HTMLElement} */ (list.children[at]), group),
  );
  rows.forEach((row, index) => row.classList.toggle("selected", index === page.selected));
  if (page.selected !== null && (isRebuilt || page.selected !== before.selected)) {
    focusOn(rows[page.selected]);
  }
}

/** Pages of one shape share their elements, so that a change under a finger loses no tap. */
const shapeOf = (/** @type {Page} */ page) =>
  JSON.stringify([
    page.title,
    page.groups.map(({ rows }) => rows.map((row) => [row.kind, row.cells.length])),
  ]);

/** @param {HTMLElement} row */
function focusOn(row) {
  const control = row.querySelector("input") ?? row.querySelector("button") ?? row;
  if (control === document.activeElement) return;
  control.focus({ preventScroll: true });
  if (control instanceof HTMLInputElement) control.select();
  if (!row.matches(":hover")) row.scrollIntoView({ block: "nearest" });
}

/** @param {Group} group */
function makeGroup(group) {
  const made = group.rows.map((row) => {
    const element = makeRow(row);
    element.classList.add("row", row.kind);
    if (element.matches("button, :has(button)")) watchRow(element, row.index);
    rows[row.index] = element;
    return element;
  });
  return make("div", { className: group.rightAligned.length ? "table" : "" }, ...made);
}

/** @type {(element: HTMLElement, index: number) => void} */
function watchRow(element, index) {
  const point = () => index !== shown?.selected && report("point", index, false, 0);
  element.dataset.row = `${index}`;
  element.addEventListener("focusin", point);
  element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point());
}

/** @type {(row: Row) => HTMLElement} */
function makeRow({ index, kind, cells, secret }) {
  const spans = cells.map(() => make("span", { className: "cell" }));
  /** @type {(step: number, more?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
  const button = (step, more) =>
    make("button", { onclick: () => report("point", index, true, step), ...more });
  const chooser = button(0);
  chooser.setAttribute("aria-describedby", help.id);
  switch (kind) {
    case "action":
    case "record":
      chooser.append(...spans);
      return chooser;
    case "choice": {
      chooser.append(spans[0]);
      spans[1].ariaLive = "polite";
      const less = button(-1, { className: "less", ariaLabel: "previous", tabIndex: -1 });
      const more = button(1, { className: "more", ariaLabel: "next", tabIndex: -1 });
      return make("div", { role: "group", ariaLabel: cells[0] }, chooser, less, spans[1], more);
    }
    case "field":
      return makeField(spans[0], secret);
    case "plot":
      return make("div", {}, plot);
    default:
      return make("div", {}, ...spans);
  }
}

/** @type {(label: HTMLElement, secret: boolean) => HTMLElement} */
function makeField(label, secret) {
  const input = make("input", {
    type: secret ? "password" : "text",
    spellcheck: false,
    enterKeyHint: "done",
    oninput: () => report("edited", input.value),
  });
  input.setAttribute("autocomplete", "off");
  input.setAttribute("autocapitalize", "off");
  const form = make("form", {}, make("label", {}, label, input), make("button", {}, "OK"));
  form.onsubmit = (event) => {
    event.preventDefault();
    tap("Enter");
  };
  return form;
}

/** @type {(element: HTMLElement, group: Group) => void} */
function fillGroup(element, { rightAligned, width, rows: described }) {
  element.style.setProperty("--columns", `${rightAligned.length}`);
  element.style.setProperty("--characters", `${width}`);
  for (const { index, cells, marked, fraction } of described) {
    const row = rows[index];
    row.classList.toggle("marked", marked);
    row.classList.toggle("slider", fraction !== null);
    if (fraction !== null) row.style.setProperty("--fraction", `${fraction}`);
    row.querySelectorAll(".cell").forEach((cell, column) => {
      if (cell.textContent !== cells[column]) cell.textContent = cells[column];
      cell.classList.toggle("right", rightAligned[column] ?? false);
    });
    const input = row.querySelector("input");
    if (input && input.value !== cells[1]) input.value = cells[1];
  }
}

/** @param {string} text */
export function showNotice(text) {
  find("#notice", HTMLElement).textContent = text;
}
