// Small helpers for the document. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Writing the same text again would still make the browser lay the page out. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Whether a key press belongs to a form field or a dialog, and is no shortcut. */
export const isTyping = (event) =>
  Boolean(
    event.target.closest("dialog, select, input:is([type=text], [type=number], [type=radio])"),
  );
