// A push service on loopback. It shares no code with the product: http_ece decrypts, and Node checks the signature.
import assert from "node:assert/strict";
import { createECDH, createPublicKey, randomBytes, randomUUID, verify } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { certificate, newAuthority } from "./certificates.mjs";
import { assertValid } from "./client.mjs";
import { until } from "./programs.mjs";
import { atEnd } from "./teardown.mjs";

export const authority = newAuthority("Test authority");

/** The options with which a server trusts these services. */
export const TRUSTING = { args: ["--push-hosts", "127.0.0.1"], env: { SSL_CERT_FILE: authority.file } };

/** What a browser keeps and gives for a subscription. */
export function newKeys() {
  const privateKey = createECDH("prime256v1");
  return {
    privateKey,
    p256dh: privateKey.generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
}

function signedClaims(authorization) {
  const [, header, claims, signature, key] = authorization.match(
    /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/,
  );
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const signer = {
    key: createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } }),
    dsaEncoding: "ieee-p1363",
  };
  assert.ok(
    verify("sha256", Buffer.from(`${header}.${claims}`), signer, Buffer.from(signature, "base64url")),
  );
  assert.equal(JSON.parse(Buffer.from(header, "base64url")).alg, "ES256");
  return { key, ...JSON.parse(Buffer.from(claims, "base64url")) };
}

class PushService extends EventEmitter {
  /** Each has `headers`, `claims`, `path` and the decrypted `notification`. */
  pushes = [];
  connections = 0;
  /** Gives the status and headers, or nothing to leave the request hanging. */
  answer = () => [201];
  #keys = new Map();
  #taken = 0;

  async take(request, response) {
    const { privateKey, auth } = this.#keys.get(request.url);
    const text = ece.decrypt(await buffer(request), { version: "aes128gcm", privateKey, authSecret: auth });
    const { headers, url: path } = request;
    const push = {
      headers,
      path,
      claims: signedClaims(headers.authorization),
      notification: JSON.parse(text),
    };
    assertValid("NotificationDocument", push.notification);
    const answer = this.answer(push);
    if (answer) response.writeHead(...answer).end();
    this.pushes.push(push);
    this.emit("change");
  }

  /** A `subscribe_push` for a new device. */
  subscription(more) {
    const keys = newKeys();
    const path = `/push/${randomUUID()}?to=a%20b`;
    this.#keys.set(path, keys);
    return {
      type: "subscribe_push",
      endpoint: this.origin + path,
      p256dh: keys.p256dh,
      auth: keys.auth,
      ...more,
    };
  }

  /** The oldest push that has not been taken. */
  async next() {
    const index = this.#taken++;
    return until(
      this,
      () => this.pushes[index],
      () => `push ${index + 1}`,
    );
  }
}

/** It ends with test `t`. */
export async function startPushService(t, { issuer = authority, address = "127.0.0.1" } = {}) {
  const { file, key } = certificate("push", `subjectAltName=IP:${address}`, issuer);
  const service = new PushService();
  const server = createServer({ cert: readFileSync(file), key: readFileSync(key) }, (request, response) =>
    service.take(request, response),
  );
  server.on("connection", () => service.connections++);
  atEnd(t, () => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  service.origin = `https://127.0.0.1:${server.address().port}`;
  return service;
}
