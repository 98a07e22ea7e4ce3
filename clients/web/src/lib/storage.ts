/** JSON in Web Storage. Where a browser blocks that, values last as long as the page does. */
class JsonStorage {
  private readonly unsaved = new Map<string, unknown>();

  constructor(private readonly area: "localStorage" | "sessionStorage") {}

  read<T>(key: string): T | null {
    if (this.unsaved.has(key)) return this.unsaved.get(key) as T | null;
    try {
      return JSON.parse(window[this.area].getItem(`othello.${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** Null removes the key. Returns whether the value will outlast the page. */
  write(key: string, value: unknown): boolean {
    try {
      if (value === null) window[this.area].removeItem(`othello.${key}`);
      else window[this.area].setItem(`othello.${key}`, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
    return !this.unsaved.has(key);
  }
}

export const browserStorage = new JsonStorage("localStorage");
export const tabStorage = new JsonStorage("sessionStorage");
