export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const signed = (score: number): string => (score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0");

/** The server words its refusals as clauses; a sentence that starts with a square keeps its case. */
export const sentence = (clause: string): string =>
  `${clause.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()).replace(/\.$/, "")}.`;
