// Reads the arrays that packing.py wrote.

const TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array, float64: Float64Array };

/** An object of typed arrays, by name. */
export async function unpack({ arrays, data }) {
  const planes = await inflate(data);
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
  return unpacked;
}

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
