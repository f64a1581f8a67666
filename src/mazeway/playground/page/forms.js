// Form fields as plain values. A field's name is the library's keyword.

export function valueOf(field) {
  if (field.type === "checkbox") return field.checked || null;
  if (field.value === "") return null;
  return field.type === "number" ? field.valueAsNumber : field.value;
}

export function setValue(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else field.value = value ?? "";
  if (field.selectedIndex < 0) field.selectedIndex = 0;
}

const fieldsOnShow = (container) => [...container.querySelectorAll("[name]:enabled")];

/** The values of the named fields that are on show. An empty one is null. */
export const valuesOf = (container) =>
  Object.fromEntries(fieldsOnShow(container).map((field) => [field.name, valueOf(field)]));

export function setValues(container, values) {
  for (const field of container.querySelectorAll("[name]")) setValue(field, values[field.name]);
}

/** A hidden field is also disabled, so that its value neither counts nor stops its form. */
export function showField(container, name, shown) {
  const field = container.querySelector(`[name=${name}]`);
  field.disabled = field.closest("label").hidden = !shown;
}

/** What is wrong with the number in a field, or "". */
export function problemOf(field) {
  if (field.validity.valid) return "";
  const label = field.closest("label").textContent.trim();
  const kind = field.step === "1" ? "a whole number" : "a number";
  const range = field.max ? ` from ${field.min} to ${field.max}` : `, ${field.min} or more`;
  return `“${label}” needs ${kind}${range}`;
}

export const firstProblem = (container) => fieldsOnShow(container).map(problemOf).find(Boolean);
