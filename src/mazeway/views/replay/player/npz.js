// Reads the .npz files that formats/npz.py writes: a zip of one JSON member and some arrays.

import { inflate } from "player/packing.js";

const TYPES = {
  "|b1": Uint8Array,
  "|u1": Uint8Array,
  "<u2": Uint16Array,
  "<f4": Float32Array,
  "<f8": Float64Array,
};
const MEMBER_SIGNATURE = 0x04034b50;

const text = (bytes) => new TextDecoder().decode(bytes);

/** The plain `keywords` of a grid, and its `arrays`, each with a dtype, a shape and values. */
export async function readNpz(zip) {
  const members = await unzip(zip);
  const { keywords, arrays } = JSON.parse(text(members["mazeway.json"]));
  const named = arrays.map((name) => [name, readNpy(members[`${name}.npy`])]);
  return { keywords, arrays: Object.fromEntries(named) };
}

async function unzip(zip) {
  const numbers = new DataView(zip.buffer);
  const short = (at) => numbers.getUint16(at, true);
  const long = (at) => numbers.getUint32(at, true);
  const members = {};
  for (let at = 0; long(at) === MEMBER_SIGNATURE;) {
    const nameEnd = at + 30 + short(at + 26);
    const first = nameEnd + short(at + 28);
    const data = zip.subarray(first, first + long(at + 18));
    members[text(zip.subarray(at + 30, nameEnd))] = await inflate(data, long(at + 22));
    at = first + data.length;
  }
  return members;
}

function readNpy(bytes) {
  const first = 10 + new DataView(bytes.buffer).getUint16(8, true);
  const header = text(bytes.subarray(10, first));
  const [, dtype] = header.match(/'descr': '(.*?)'/);
  const shape = header.match(/'shape': \((.*?)\)/)[1].match(/\d+/g) ?? [];
  return { dtype, shape: shape.map(Number), values: new TYPES[dtype](bytes.buffer, first) };
}
