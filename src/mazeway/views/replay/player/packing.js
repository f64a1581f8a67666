// Reads the arrays that packing.py wrote.

const TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array, float64: Float64Array };

/** An object of typed arrays, by name. */
export async function unpack({ arrays, data }) {
  const size = arrays.reduce(
    (sum, [, type, length]) => sum + TYPES[type].BYTES_PER_ELEMENT * length,
    0,
  );
  const planes = await inflate(fromBase64(data), size);
  const unpacked = {};
  let next = 0;
  for (const [name, type, length] of arrays) {
    const width = TYPES[type].BYTES_PER_ELEMENT;
    const bytes = new Uint8Array(length * width);
    for (let plane = 0; plane < width; plane++) {
      for (let i = plane; i < bytes.length; i += width) bytes[i] = planes[next++];
    }
    unpacked[name] = new TYPES[type](bytes.buffer);
  }
  for (const [name] of arrays) {
    const table = unpacked[`${name}Table`];
    if (table) unpacked[name] = lookUp(table, unpacked[name]);
  }
  return unpacked;
}

function lookUp(table, places) {
  const values = new table.constructor(places.length);
  for (let i = 0; i < places.length; i++) values[i] = table[places[i]];
  return values;
}

export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The `size` bytes that were deflated into these. */
export async function inflate(bytes, size) {
  // Reading through a Response would be shorter, but waits its turn behind the drawing.
  const { writable, readable } = new DecompressionStream("deflate-raw");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  writer.write(bytes).then(() => writer.close());
  const inflated = new Uint8Array(size);
  for (let filled = 0; filled < size;) {
    const { value } = await reader.read();
    inflated.set(value, filled);
    filled += value.length;
  }
  return inflated;
}
