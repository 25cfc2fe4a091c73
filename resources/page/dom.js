// Creates elements, and reconciles the DOM with them. Text is never parsed as HTML.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @param {string} selector A tag and its classes, such as "p.note".
 * @param {Attributes} attributes False, null and empty values are omitted, except `alt`.
 *   `class` adds to `selector`.
 * @param {(Child | Child[])[]} children
 */
export function createElement(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  /** @type {Attributes} */
  const allAttributes = { ...attributes, class: [...classes, attributes.class].filter(Boolean).join(" ") };
  for (const [name, value] of Object.entries(allAttributes)) {
    if (value || value === 0 || name === "alt")
      setAttribute(element, name, value === true ? "" : String(value));
  }
  element.append(...flattenChildren(children));
  return element;
}

/** Returns false if `text` is empty. @param {string} selector @param {string} text */
export const createText = (selector, text) => text !== "" && createElement(selector, {}, text);

/** Returns false without children. @param {string} selector @param {(Child | Child[])[]} children */
export const createGroup = (selector, ...children) =>
  flattenChildren(children).length > 0 && createElement(selector, {}, ...children);

/** Joins the keys whose values are truthy. @param {Record<string, unknown>} classes */
export const joinClasses = (classes) =>
  Object.keys(classes)
    .filter((name) => classes[name])
    .join(" ");

/** @param {string} selector */
export const findElement = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Sets the children of `parent`. Matching nodes are patched, which preserves focus, scrolling and input.
 * @param {Node} parent
 * @param {(Child | Child[])[]} children
 */
export function reconcileChildren(parent, ...children) {
  const newNodes = flattenChildren(children).map((child) =>
    typeof child === "string" ? new Text(child) : child,
  );
  const unmatched = [...parent.childNodes];
  const finalNodes = newNodes.map((node) => {
    const index = unmatched.findIndex((oldNode) => getNodeKey(oldNode) === getNodeKey(node));
    return index < 0 ? node : patchNode(unmatched.splice(index, 1)[0], node);
  });
  for (const oldNode of unmatched) oldNode.remove();
  finalNodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {(Child | Child[])[]} children */
function flattenChildren(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
}

/** A button with another id has another key, so it is replaced and a tap in progress cannot press it.
 * @param {Node} node */
function getNodeKey(node) {
  if (!(node instanceof HTMLElement)) return "";
  return `${node.tagName} ${node.classList[0]} ${node.dataset.press ?? node.dataset.key}`;
}

/** @param {Node} oldNode @param {Node} newNode */
function patchNode(oldNode, newNode) {
  if (oldNode.isEqualNode(newNode)) return oldNode;
  if (oldNode instanceof HTMLElement && newNode instanceof HTMLElement) {
    for (const name of oldNode.getAttributeNames()) {
      if (!newNode.hasAttribute(name)) oldNode.removeAttribute(name);
    }
    for (const { name, value } of newNode.attributes) {
      if (oldNode.getAttribute(name) !== value) setAttribute(oldNode, name, value);
    }
    reconcileChildren(oldNode, [...newNode.childNodes]);
  } else {
    oldNode.nodeValue = newNode.nodeValue;
  }
  return oldNode;
}

/** @param {HTMLElement} target @param {string} name @param {string} value */
function setAttribute(target, name, value) {
  // The content security policy forbids the attribute, but not the property.
  if (name === "style") target.style.cssText = value;
  else target.setAttribute(name, value);
}
