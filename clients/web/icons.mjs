// Draws the picture of src/app/icon.svg as the PNG files that home screens and notifications need.
import { deflateSync } from "node:zlib";

const FELT = [0x1f, 0x86, 0x56];
const WHITE = [0xff, 0xff, 0xff];
const BLACK = [0x11, 0x11, 0x11];

// A shape gives a point's distance from its edge, negative inside. The picture reaches from -16 to 16.
const everywhere = () => -Infinity;
const tile = (x, y) => Math.hypot(Math.max(Math.abs(x) - 9, 0), Math.max(Math.abs(y) - 9, 0)) - 7;
const disc = (cx, cy, radius) => (x, y) => Math.hypot(x - cx, y - cy) - radius;
const ring = (cx, cy, radius) => (x, y) => Math.abs(disc(cx, cy, radius - 1)(x, y)) - 1;

function discs(scale, [blackShape, black] = [disc, BLACK]) {
  const [at, radius] = [6.5 * scale, 5.7 * scale];
  return [-at, at].flatMap((x) => [
    [disc(x, x, radius), WHITE],
    [blackShape(x, -x, radius), black],
  ]);
}

/** Rows of RGBA, each after PNG's byte for "no filter". Later layers cover earlier ones. */
function paint(size, layers) {
  const rows = Buffer.alloc(size * (4 * size + 1));
  const step = 32 / size;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      let pixel = [0, 0, 0, 0];
      for (const [shape, color] of layers) {
        const distance = shape((column + 0.5) * step - 16, (row + 0.5) * step - 16);
        const cover = Math.min(0.5 - distance / step, 1);
        if (cover <= 0) continue;
        const alpha = cover + pixel[3] * (1 - cover);
        pixel = [...color.map((own, index) => pixel[index] + ((own - pixel[index]) * cover) / alpha), alpha];
      }
      pixel[3] *= 255;
      rows.set(pixel.map(Math.round), row * (4 * size + 1) + 1 + 4 * column);
    }
  }
  return rows;
}

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value >>> 0);
  return bytes;
}

/** Node 18's zlib has none. */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

const png = (size, layers) =>
  Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([uint32(size), uint32(size), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(paint(size, layers), { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);

export const drawIcons = () => ({
  small: png(192, [[tile, FELT], ...discs(1)]),
  large: png(512, [[tile, FELT], ...discs(1)]),
  // Android may cut away all but a circle four fifths as wide.
  maskable: png(512, [[everywhere, FELT], ...discs(0.76)]),
  // iOS rounds the corners itself, and turns what is transparent black.
  apple: png(180, [[everywhere, FELT], ...discs(0.92)]),
  // Android's status bar shows only its outline.
  badge: png(96, discs(1.2, [ring, WHITE])),
});
