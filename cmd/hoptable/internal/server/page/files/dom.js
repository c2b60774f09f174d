// The page's elements. Whatever comes from a table or a file enters them as text.

/**
 * Returns the element with an id, which the page must have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id of a template */
function copy(id) {
  return byId(id, HTMLTemplateElement).content.cloneNode(true);
}

/**
 * Fills the panel and the content with fresh copies of templates, which have no listeners yet.
 * @param {string[]} sections
 * @param {string} content
 */
export function furnish(sections, content) {
  byId("panel").replaceChildren(...["trip-form", ...sections, "about-section"].map(copy));
  byId("content").replaceChildren(copy(content));
}

/**
 * Takes a table's panel and content away, and leaves a button in their place.
 * @param {() => void} retry is what the button does
 */
export function vacate(retry) {
  byId("panel").replaceChildren();
  byId("content").replaceChildren(copy("vacant-content"));
  byId("retry").addEventListener("click", retry);
}

/**
 * Fills a description list.
 * @param {HTMLElement} list
 * @param {[string, Node | string][]} facts
 */
export function showFacts(list, facts) {
  list.replaceChildren(...facts.flatMap(([term, value]) => [element("dt", "", term), element("dd", "", value)]));
}

/** Returns how many of a canvas's pixels make one of the page. More than two would cost more than they show. */
export function density() {
  return Math.min(devicePixelRatio, 2);
}

/**
 * Clears a canvas and gives it a size, in the page's pixels. The context draws in those too.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 * @returns {CanvasRenderingContext2D}
 */
export function blank(canvas, size) {
  const width = Math.round(size.width * density());
  const height = Math.round(size.height * density());
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(density(), density());
  return context;
}

/**
 * Hands a file to the user.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
