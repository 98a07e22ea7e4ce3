// Reads a PNG that is not interlaced, with no code of the product's.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";

const CHANNELS = { 2: 3, 3: 1, 6: 4 };

function paeth(left, up, corner) {
  const [a, b, c] = [left, up, corner].map((value) => Math.abs(left + up - corner - value));
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

/** Its size, and `at(x, y)`, which gives red, green and blue. */
export function readPng(file) {
  assert.equal(file.toString("hex", 0, 8), "89504e470d0a1a0a");
  const chunks = {};
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const name = file.toString("latin1", at + 4, at + 8);
    chunks[name] = [...(chunks[name] ?? []), file.subarray(at + 8, at + 8 + file.readUInt32BE(at))];
  }
  const [header] = chunks.IHDR;
  const [width, height, depth] = [header.readUInt32BE(0), header.readUInt32BE(4), header[8]];
  const channels = CHANNELS[header[9]];
  assert.ok(channels && depth <= 8 && header[12] === 0 && chunks.IEND);
  const stride = 1 + Math.ceil((width * channels * depth) / 8);
  const bytes = inflateSync(Buffer.concat(chunks.IDAT));
  for (let row = 0; row < bytes.length; row += stride) {
    if (bytes[row] === 0) continue;
    for (let at = row + 1; at < row + stride; at++) {
      const hasLeft = at - row > channels;
      const left = hasLeft ? bytes[at - channels] : 0;
      const up = bytes[at - stride] ?? 0;
      const corner = hasLeft ? (bytes[at - stride - channels] ?? 0) : 0;
      bytes[at] += [0, left, up, (left + up) >> 1, paeth(left, up, corner)][bytes[row]];
    }
  }
  function at(x, y) {
    const start = y * stride + 1 + ((x * channels * depth) >> 3);
    if (channels > 1) return [...bytes.subarray(start, start + 3)];
    const index = (bytes[start] >> (8 - depth - ((x * depth) & 7))) & (2 ** depth - 1);
    return [...chunks.PLTE[0].subarray(3 * index, 3 * index + 3)];
  }
  return { width, height, at };
}
