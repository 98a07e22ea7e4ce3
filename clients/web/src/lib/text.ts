export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const signed = (score: number): string => (score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0");

/** Adds a capital and a full stop. A leading square ("e3") keeps its case. */
export const sentence = (clause: string): string =>
  `${clause.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase()).replace(/\.$/, "")}.`;
