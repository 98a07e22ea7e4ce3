// Bytes on a socket to the test's own server, for what no well-made client would send.
import { EventEmitter, once } from "node:events";
import { createConnection } from "node:net";
import { until } from "./programs.mjs";
import { atEnd } from "./teardown.mjs";

export const upgrade = (headers = "") =>
  "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
  `Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n${headers}\r\n`;

/** A client's frame of under 64 KiB. `first` is the first byte: 0x81 for a whole text message. */
export function frame(first, payload = "") {
  const bytes = Buffer.from(payload);
  const length = bytes.length < 126 ? [0x80 | bytes.length] : [0xfe, bytes.length >> 8, bytes.length & 255];
  return Buffer.concat([Buffer.from([first, ...length, 0, 0, 0, 0]), bytes]);
}

export class Raw extends EventEmitter {
  text = "";
  isClosed = false;

  static async open(t, server, bytes = "") {
    const raw = new Raw();
    raw.socket = createConnection(server.port, "127.0.0.1").setEncoding("latin1");
    atEnd(t, () => raw.socket.destroy());
    raw.socket.on("error", () => {});
    raw.socket.on("data", (text) => {
      raw.text += text;
      raw.emit("change");
    });
    raw.socket.on("close", () => {
      raw.isClosed = true;
      raw.emit("change");
    });
    await once(raw.socket, "connect");
    raw.socket.write(bytes);
    return raw;
  }

  static async upgraded(t, server) {
    const raw = await Raw.open(t, server, upgrade());
    await raw.waitFor(/^HTTP\/1.1 101.*\r\n\r\n/s);
    raw.text = "";
    return raw;
  }

  waitFor(pattern) {
    return until(
      this,
      () => this.text.match(pattern),
      () => `${pattern} in ${JSON.stringify(this.text.slice(-300))}`,
    );
  }

  async status() {
    return Number((await this.waitFor(/^HTTP\/1.1 (\d+)/))[1]);
  }

  closed() {
    return until(
      this,
      () => this.isClosed,
      () => "the server to close the socket",
    );
  }

  /** The code of the close frame that the server's last words are. */
  async closeCode() {
    await this.closed();
    const start = this.text.lastIndexOf("\x88");
    return 256 * this.text.charCodeAt(start + 2) + this.text.charCodeAt(start + 3);
  }

  /** Writes `bytes` again and again; resolves with whether the server closed before `most` were written. */
  async repeat(bytes, most) {
    for (let written = 0; written < most && !this.isClosed; written += bytes.length) {
      if (await new Promise((resolve) => this.socket.write(bytes, resolve))) return true;
    }
    return this.isClosed;
  }
}
