// Writes src/net/messages.ts from the protocol's schema. With --check, fails if that file is out of step.
import { readFileSync, writeFileSync } from "node:fs";

const schema = JSON.parse(readFileSync(new URL("../../protocol/schema.json", import.meta.url), "utf8"));
const target = new URL("src/net/messages.ts", import.meta.url);

function typeOf(node, indent = "") {
  if (node.$ref) return node.$ref.split("/").at(-1);
  if ("const" in node) return JSON.stringify(node.const);
  if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ");
  const choices = node.anyOf ?? node.oneOf;
  if (choices) return choices.map((choice) => typeOf(choice, indent)).join(" | ");
  if (["string", "number", "boolean", "null"].includes(node.type)) return node.type;
  if (node.type === "integer") return "number";
  if (node.type === "array") {
    const item = typeOf(node.items, indent);
    return item.includes("|") ? `(${item})[]` : `${item}[]`;
  }
  if (node.type === "object" && !node.properties)
    return `Record<string, ${typeOf(node.additionalProperties)}>`;
  if (node.type === "object") {
    const fields = Object.entries(node.properties).map(([name, field]) => {
      const optional = node.required?.includes(name) ? "" : "?";
      return `${indent}  ${name}${optional}: ${typeOf(field, `${indent}  `)};\n`;
    });
    return `{\n${fields.join("")}${indent}}`;
  }
  throw new Error(`no TypeScript type for ${JSON.stringify(node)}`);
}

const text = [
  "// biome-ignore-all format: generated from protocol/schema.json by `npm run types`; do not edit\n",
  ...Object.entries(schema.$defs).map(([name, node]) => `export type ${name} = ${typeOf(node)};\n`),
].join("\n");

if (!process.argv.includes("--check")) {
  writeFileSync(target, text);
} else if (readFileSync(target, "utf8") !== text) {
  console.error("src/net/messages.ts is out of step with protocol/schema.json: run `npm run types`");
  process.exit(1);
}
