// What ./run and the Dockerfile install. Building the image takes too long for every change
// (docker/check/image.sh), so this catches its likeliest break.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratchFolder } from "../support/programs.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const wordsOf = (text) => text.trim().split(/\s+/);

/** ./run, on a system whose /etc/os-release holds `release`. */
function runOn(release, args, env) {
  const file = join(scratchFolder(), "os-release");
  writeFileSync(file, `${release}\n`);
  return spawnSync(join(root, "run"), args, {
    encoding: "utf8",
    env: { ...process.env, OS_RELEASE: file, ...env },
  });
}

const packagesOn = (codename) => wordsOf(runOn(`VERSION_CODENAME=${codename}`, ["packages"]).stdout);

function missingFrom(dockerfile) {
  const [, codename, installed] = dockerfile.match(
    /^FROM debian:(\w+)\S* AS build$.*?apt-get install(.*?)&&/ms,
  );
  // The build downloads nothing by HTTPS, since the browser client has a stage of its own.
  const present = [...wordsOf(installed), "ca-certificates"];
  return packagesOn(codename).filter((name) => !present.includes(name));
}

test("the Dockerfile installs all that ./run builds with", () => {
  const dockerfile = read("docker/Dockerfile");
  assert.deepEqual(missingFrom(dockerfile), []);
  for (const name of ["libboost1.81-dev", "libboost-url1.81-dev", "libsodium-dev", "ninja-build"])
    assert.deepEqual(missingFrom(dockerfile.replace(name, "")), [name]);
});

test("the image's builder gets every file that the package holds", () => {
  const admitted = read(".dockerignore").match(/(?<=^!).*/gm);
  const files = [
    ...read("docker/package.cmake").matchAll(/^install\((?:FILES|DIRECTORY) (.*?)DESTINATION/gms),
  ];
  const needed = files.flatMap(([, names]) => wordsOf(names));
  assert.ok(needed.includes("docs"));
  assert.deepEqual(
    needed.filter((file) => !admitted.some((path) => `${file}/`.startsWith(`${path}/`))),
    [],
  );
});

test("./run installs each Boost library that the build links, on Debian 12 and after", () => {
  const [, components] = read("CMakeLists.txt").match(/find_package\(Boost .*COMPONENTS (.*)\)/);
  for (const [codename, version] of Object.entries({ bookworm: "1.81", trixie: "" })) {
    for (const component of wordsOf(components)) {
      const name = `libboost-${component.replaceAll("_", "-")}${version}-dev`;
      assert.ok(packagesOn(codename).includes(name), `${name} on ${codename}`);
    }
  }
});

test("on Ubuntu, a Chromium that only asks for its snap stops ./run test with advice", () => {
  const stubs = scratchFolder();
  for (const name of ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
    writeFileSync(join(stubs, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const attempt = (CHROMIUM) =>
    runOn("ID=ubuntu", ["test", "--show-only"], { CHROMIUM, PATH: `${stubs}:${process.env.PATH}` });

  const { status, stderr } = attempt("");
  assert.equal(status, 1);
  assert.match(stderr, /is a snap.*CHROMIUM=\/path/s);
  assert.equal(attempt("/no/such/browser").stderr, "CHROMIUM is '/no/such/browser', which does not start.\n");
});
