import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder } from "./programs.mjs";

export function certificate(name, extensions, issuer) {
  const folder = scratchFolder();
  const [file, key] = [join(folder, "certificate.pem"), join(folder, "key.pem")];
  const args = [
    ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"],
    ["-config", "/dev/null", "-subj", `/CN=${name}`, "-addext", extensions, "-out", file, "-keyout", key],
    issuer ? ["-CA", issuer.file, "-CAkey", issuer.key] : [],
  ];
  execFileSync("openssl", args.flat(), { stdio: "pipe" });
  return { file, key };
}

export const newAuthority = (name) => certificate(name, "basicConstraints=critical,CA:TRUE");
