import { sentence } from "../lib/text";
import type { ErrorMessage } from "./messages";

/** A refusal from the server, a failed fetch, or the page's own objection. */
export type Problem = Pick<ErrorMessage, "message"> &
  Partial<Pick<ErrorMessage, "reason" | "args">> & { link?: [label: string, href: string] };

/** What people call the protocol's fields. */
const FIELDS: Record<string, string> = { new_password: "new password", text: "message" };

/** The problem as a sentence for a player. */
export const explain = ({ message }: Problem): string =>
  sentence(
    message.replace(
      /(^|: )"([a-z_]+)"(?= must )/,
      (_, lead, field) => `${lead}the ${FIELDS[field] ?? field}`,
    ),
  );
