// Form fields as plain values. A field's name is the library's keyword.

export function valueOf(field) {
  if (field.type === "checkbox") return field.checked || null;
  if (field.value === "") return null;
  return field.type === "number" ? field.valueAsNumber : field.value;
}

/** The values of the named fields that are on show. An empty one is null. */
export function valuesOf(container) {
  const fields = [...container.querySelectorAll("[name]")].filter(
    (field) => !field.closest("label").hidden,
  );
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

export function showField(container, name, shown) {
  container.querySelector(`[name=${name}]`).closest("label").hidden = !shown;
}
