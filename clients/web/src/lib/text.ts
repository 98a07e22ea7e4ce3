export const signed = (score: number): string => (score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0");

/** With what a Japanese keyboard types for letters, digits, signs and the dash made the usual ones. */
export const halfWidth = (text: string): string => text.normalize("NFKC").replace(/[ー−‐–—]/g, "-");
