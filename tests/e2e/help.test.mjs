// What the programs tell of their own command lines.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { binary, root, scratchFolder } from "../support/programs.mjs";

const PROGRAMS = ["othello", "othello-engine", "othello-server"];
const run = (program, ...args) => spawnSync(binary(program), args, { encoding: "utf8" });
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

let prefix;
function installed(file) {
  if (!prefix) {
    prefix = scratchFolder();
    output("cmake", "--install", dirname(dirname(binary("othello"))), "--prefix", prefix);
  }
  return join(prefix, "share", file);
}

test("a bare program prints its help, and a slip gets a suggestion", () => {
  assert.deepEqual([run("othello").status, run("othello").stdout], [0, run("othello", "--help").stdout]);
  for (const [program, args, meant] of [
    ["othello", ["jion", "ABCDEFGH"], "join"],
    ["othello", ["tournament", "strat"], "start"],
    ["othello", ["new", "--clok", "5+3"], "--clock"],
    ["othello-engine", ["slove", "-"], "solve"],
    ["othello-server", ["bakcup", "file"], "backup"],
  ]) {
    const { status, stderr } = run(program, ...args);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`mean \\W?${meant}\\b`, "i"));
  }
  assert.equal(run("othello", "help").stdout, run("othello").stdout);
  assert.match(run("othello", "account").stderr, /password.*adopt/s);
  assert.match(run("othello", "new", "--help").stdout, /--computer 1-8 /);
  assert.match(run("othello", "new", "--computer").stderr, /--computer needs a value/);
  assert.doesNotMatch(run("othello", "xyzzy").stderr, /mean/);
});

test("the server's limits have a help of their own", () => {
  assert.doesNotMatch(run("othello-server", "--help").stdout, /--max-connections/);
  assert.match(run("othello-server", "--help-limits").stdout, /--max-connections/);
});

test("each installed manual page is well formed, and has every flag of the help", () => {
  for (const program of PROGRAMS) {
    const page = spawnSync(
      "groff",
      ["-man", "-ww", "-Tascii", "-P-cbou", "-rLL=500n", installed(`man/man6/${program}.6`)],
      { encoding: "utf8" },
    );
    assert.equal(page.stderr, "");
    const flags = run(program, "--help").stdout.match(/(?<=^ +(-\w,)? *)--[a-z-]+/gm);
    assert.ok(flags.length > 1);
    assert.deepEqual(
      flags.filter((flag) => !page.stdout.includes(flag)),
      [],
      program,
    );
  }
});

test("the manual is installed, and its links work", () => {
  output(join(root, "docker/check/manual.sh"), installed("doc/othello"));
});

const LINES = [
  ["othello tourn", "tournament"],
  ["othello --name Ann tournament resta", "restart-board"],
  ["othello new --bal", "--balanced"],
  ["othello new --color wh", "white"],
  ["othello export --to pg", "pgn"],
];

test("bash completes commands, flags and values", () => {
  const script = `source "$1"; read -ra COMP_WORDS <<<"$2"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    spec=($(complete -p othello)); "\${spec[-2]}" othello "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"; echo "\${COMPREPLY[@]}"`;
  for (const [line, word] of LINES)
    assert.equal(
      output("bash", "-c", script, "-", installed("bash-completion/completions/othello"), line).trim(),
      word,
    );
});

test("so does fish", () => {
  const file = installed("fish/vendor_completions.d/othello.fish");
  for (const [line, word] of LINES)
    assert.equal(
      output("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", file, line).split(/\s/)[0],
      word,
    );
});

test("so does zsh", () => {
  // Its completion runs only in a line editor, so this types into one, and has it print the line.
  const folder = scratchFolder();
  writeFileSync(
    join(folder, ".zshrc"),
    `fpath=(${installed("zsh/vendor-completions")} $fpath); autoload compinit; compinit -uD
    report() { print -r "<$BUFFER>"; BUFFER= }; zle -N report; bindkey -e; bindkey '^T' report`,
  );
  const script = `zmodload zsh/zpty; export ZDOTDIR=$1 TERM=xterm; shift; zpty shell zsh -di
    for line; do zpty -wn shell "$line"$'\\t\\x14'; zpty -r shell seen '*<othello*>*'; print -r "$seen"; done`;
  const typed = output("zsh", "-fc", script, "-", folder, ...LINES.map(([line]) => line));
  assert.deepEqual(
    [...typed.matchAll(/<othello.* (\S+) >/g)].map(([, word]) => word),
    LINES.map(([, word]) => word),
  );
});
