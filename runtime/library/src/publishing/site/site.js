// Fills in the site's address, and searches the index. Authors' words only ever become text nodes.
"use strict";

/**
 * @typedef {object} Listing One entry of index.json.
 * @property {string} id
 * @property {string} version
 * @property {string} name
 * @property {string} description
 * @property {string[]} [authors]
 * @property {string[]} [tags]
 * @property {string} [published]
 * @property {string} [picture]
 */

const MOST_SHOWN = 96;

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @type {(mod: Listing) => HTMLElement} */
function card(mod) {
  const title = mod.name.trim() || mod.id;
  const picture = mod.picture
    ? Object.assign(element("img", "picture"), { loading: "lazy", alt: "", src: encodeURIComponent(mod.picture) })
    : element("div", "picture", [...title][0]);
  const authors = mod.authors?.length ? `By ${mod.authors.join(", ")}` : "No author named";
  const link = Object.assign(element("a", "card"), { href: `pages/${encodeURIComponent(mod.id)}.html` });
  const note = element("p", "note", `${authors} · `);
  note.append(element("time", "", (mod.published ?? "").slice(0, 10)));
  link.append(
    picture,
    element("h2", "", title),
    note,
    element("p", "", mod.description.slice(0, 160)),
  );
  return link;
}

/** @type {(mod: Listing) => boolean} */
function isRelease(mod) {
  return !mod.version.split("+")[0].includes("-");
}

/**
 * Each mod's newest version, with the text that is searched. An index lists versions from lowest to highest.
 * @returns {Promise<{mod: Listing, text: string}[]>}
 */
async function readIndex() {
  /** @type {Map<string, Listing>} */
  const newest = new Map();
  for (const mod of (await (await fetch("index.json")).json()).mods) {
    const known = newest.get(mod.id);
    if (!known || isRelease(mod) || !isRelease(known)) newest.set(mod.id, mod);
  }
  const mods = [...newest.values()].sort((one, other) => (other.published ?? "").localeCompare(one.published ?? ""));
  return mods.map((mod) => ({
    mod,
    text: [mod.id, mod.name, mod.description, mod.authors, mod.tags].flat().join(" ").toLowerCase(),
  }));
}

/** @type {(field: HTMLInputElement, form: HTMLFormElement, heading: Element, cards: Element) => void} */
function enableSearch(field, form, heading, cards) {
  const front = { heading: heading.textContent, cards: [...cards.children] };
  /** @type {ReturnType<typeof readIndex> | undefined} */
  let index;
  const search = async () => {
    if (field.value.trim()) index ??= readIndex();
    const mods = await index?.catch(() => (index = undefined));
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) {
      heading.textContent = front.heading;
      cards.replaceChildren(...front.cards);
    } else if (!mods) {
      heading.textContent = "The index can't be read, so it can't be searched";
    } else {
      const found = mods.filter(({ text }) => words.every((word) => text.includes(word)));
      heading.textContent = `${found.length} found` + (found.length > MOST_SHOWN ? `; these are the newest ${MOST_SHOWN}` : "");
      cards.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ mod }) => card(mod)));
    }
  };
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  field.addEventListener("input", search);
  field.value = new URLSearchParams(location.search).get("q") ?? field.value;
  search();
}

const topFolder = new URL(document.documentElement.dataset.top || "./", location.href);
for (const address of document.querySelectorAll(".address")) {
  address.textContent = topFolder.origin + topFolder.pathname;
}

const [field, heading, cards] = ["search", "heading", "cards"].map((id) => document.getElementById(id));
if (field instanceof HTMLInputElement && field.form && heading && cards) {
  enableSearch(field, field.form, heading, cards);
}
