import { catalogue, loadParts } from "../i18n/catalogue";
import { formatInstant, formatList } from "../i18n/format";
import { lookUp, sentences, t } from "../i18n/t";
import type { ImportRemark } from "./messages";

/** What the server has said, the page's own objection, or both. It is worded when it is shown. */
export interface Problem extends Partial<Pick<ImportRemark, "reason" | "args" | "message">> {
  code?: string;
  words?: () => string;
  link?: [label: () => string, href: string];
}

/** The parts of the catalogue with the server's refusals, and with what it says about imported games. */
type Topic = "refusal" | "cause";

const RETRY_MS = 10_000;
const failedAt = new Map<Topic, number>();

/** Most visits meet no problem, so these words are fetched with the first. */
async function fetchWords(topic: Topic): Promise<void> {
  const last = failedAt.get(topic);
  if (last && Date.now() - last < RETRY_MS) return;
  if (last) failedAt.set(topic, Date.now());
  await loadParts(topic).catch(() => {
    failedAt.set(topic, Date.now());
    catalogue.patch({});
  });
}

function worded({ code, reason, args = {}, message = "" }: Problem, topic: Topic): string {
  const values: Record<string, string | number> = {};
  for (const [name, value] of Object.entries(args)) {
    if (Array.isArray(value)) values[name] = formatList(value.map((text) => t("format.quoted", { text })));
    else if (name === "time") values[name] = formatInstant(Date.parse(`${value}`));
    else values[name] = name.endsWith("color") ? t(value === "Black" ? "color.black" : "color.white") : value;
  }
  const key = `${topic}.${reason}`;
  const text =
    lookUp(`${key}.${args.field}`, values) ??
    lookUp(key, values) ??
    (code === "bad_message" ? lookUp("refusal.malformed", { reason: `${reason}` }) : null);
  // A newer server's reason, or one whose words cannot be fetched, is still better told than not.
  if (text === null) return t("problem.in_english", { message });
  return values.line ? t("refusal.in_roster", { line: values.line, problem: text }) : text;
}

/** The problem in a player's words. Null until those have come, when the page is drawn again. */
export function explain(problem: Problem, topic: Topic = "refusal"): string | null {
  if (problem.reason === "disconnected") return problem.words?.() ?? t("problem.disconnected");
  if (problem.message && !catalogue.value.parts.includes(topic)) {
    fetchWords(topic);
    if (!failedAt.has(topic)) return null;
  }
  return sentences(problem.words?.(), problem.message && worded(problem, topic));
}

/** For what is said only once. */
export async function explained(problem: Problem): Promise<string> {
  if (explain(problem) === null) await fetchWords("refusal");
  return explain(problem) ?? "";
}
