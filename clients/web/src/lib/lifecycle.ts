/**
 * Calls `listener` when the viewer comes back to the page, which may have been hidden or frozen meanwhile.
 * Returns the function that stops that.
 */
export function onReturn(listener: () => void): () => void {
  const stop = new AbortController();
  for (const type of ["visibilitychange", "resume"])
    document.addEventListener(type, () => document.hidden || listener(), { signal: stop.signal });
  return () => stop.abort();
}
