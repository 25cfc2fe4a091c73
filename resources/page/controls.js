// Renders controls as buttons, and the rows that contain them. main.js handles every `data-press`.

import { renderAvatar } from "./assets.js";
import { createElement, createGroup, createText, joinClasses } from "./dom.js";
import { renderIcon, renderKnob, renderPip } from "./symbols.js";

/**
 * Renders `control`. If it has a rejection reason, a wrapper receives the taps that the button ignores.
 * @param {ViewModels.Control} control @param {string} className @param {import("./dom.js").Child[]} content
 */
export function renderControl(control, className, ...content) {
  const isSwitch = control.style === "switch";
  const button = createElement(
    `button.${className}`,
    {
      type: "button",
      class: joinClasses({ on: control.active, hinted: control.hinted }),
      disabled: !control.enabled,
      role: isSwitch && "switch",
      "aria-checked": isSwitch && String(control.active),
      "aria-pressed": ["choice", "portrait"].includes(control.style) && String(control.active),
      "aria-label": control.accessible_text,
      "data-press": control.id,
      "data-action": control.action,
    },
    ...content,
  );
  return control.rejection_reason
    ? createElement("span.rejection-target", { "data-press": control.id }, button)
    : button;
}

/** @param {ViewModels.Control | null} control */
export function renderButton(control) {
  if (control === null) return null;
  if (control.style === "portrait") {
    return renderControl(
      control,
      "portrait",
      renderAvatar({ name: control.label, portrait: control.portrait }),
    );
  }
  const mark =
    control.style === "switch" ? renderKnob(control.active) : control.suit && renderPip(control.suit);
  return renderControl(control, control.style, mark, createText("span", control.label));
}

/** @param {ViewModels.Control[]} controls */
export const renderButtons = (controls, className = "buttons") =>
  createGroup(`.${className}`, controls.map(renderButton));

/** Renders a menu item, or an icon in the toolbar. @param {ViewModels.Control} control */
export function renderTool(control) {
  const labelled = { ...control, accessible_text: control.accessible_text || control.label };
  return renderControl(
    labelled,
    "tool",
    renderIcon(control.icon),
    createText("span.label", control.label),
    control.count > 0 && createText("span.count", String(control.count)),
  );
}

/** Renders a button that main.js handles. @param {string} className @param {string} command @param {string} label */
export const renderPageButton = (className, command, label, value = "") =>
  createElement(
    `button.${className}`,
    { type: "button", "data-command": command, "data-key": command + value, value },
    label,
  );

/**
 * @param {string} formKey Names the form, for main.js.
 * @param {{ label: string, text: string, length: number, submit_label: string }} entry
 */
export function renderTextEntry(formKey, { label, text: value, length, submit_label }) {
  const id = `${formKey}-box`;
  return createElement(
    "form.entry",
    { "data-key": formKey },
    createElement("label", { for: id }, label),
    createElement("input", {
      id,
      value,
      maxlength: length,
      autocomplete: "off",
      enterkeyhint: "go",
    }),
    createElement("button.primary", { type: "submit" }, submit_label),
  );
}

/** @param {ViewModels.PersonRow} person */
export function renderPersonRow(person) {
  return createElement(
    ".person",
    { class: joinClasses({ me: person.is_me }) },
    renderAvatar(person),
    createElement(".labels", {}, createText("strong", person.name), createText("small", person.detail)),
    renderButtons(person.buttons),
    renderButtons(person.levels, "choices"),
  );
}

/** @param {ViewModels.SettingRow} row */
export function renderSettingRow(row) {
  const labels = createElement(
    ".labels",
    {},
    createText("strong", row.title),
    createText("small", row.summary),
  );
  return createElement(
    ".setting",
    {},
    labels,
    renderButtons(row.controls, row.controls.length > 1 ? "choices" : "buttons"),
  );
}

/** @param {string[]} lines */
export const renderBullets = (lines) =>
  createGroup(
    "ul",
    lines.map((line) => createText("li", line)),
  );
