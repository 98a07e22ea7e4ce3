import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component and tells its listeners when it changes. */
export class Store<T> {
  private readonly listeners = new Set<(now: T, before: T) => void>();

  constructor(public value: T) {}

  set(now: T): void {
    const before = this.value;
    this.value = now;
    for (const listener of [...this.listeners]) listener(now, before);
  }

  patch(change: Partial<T>): void {
    this.set({ ...this.value, ...change });
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (now: T, before: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, show] = useState(store.value);
  useLayoutEffect(() => {
    show(store.value);
    return store.subscribe((now) => show(now));
  }, [store]);
  return store.value;
}

/** Has the store hold `value` while the component is mounted, and null afterwards. */
export function useHolding<T>(store: Store<T | null>, value: T): void {
  useLayoutEffect(() => {
    store.set(value);
    return () => store.set(null);
  }, [value]);
}
