// Safari erases a site's storage after a week without a visit, but not a cookie that the server has set.

export interface Identity {
  id: string;
  token: string;
  /** Set for a member: the guest that this browser was before they logged in, if any. */
  guest?: Identity | null;
}

/** With the page's own policy, which is to send no referrer, a POST would give its origin as "null". */
export const OWN_ORIGIN: RequestInit = { referrerPolicy: "strict-origin" };

let kept: string | null = null;
let writing: Promise<unknown> = Promise.resolve();

export function keepInCookie(identity: Identity | null): void {
  const guest = identity?.guest === undefined ? [] : [identity.guest?.token ?? ""];
  const body = [identity?.token ?? "", ...guest].join("~");
  // Writes are queued, so that the latest wins. A failed one is repeated after the next `welcome`.
  writing = writing
    .then(async () => {
      if (body === kept) return;
      kept = null;
      if ((await fetch("/identity", { ...OWN_ORIGIN, method: "POST", body, keepalive: true })).ok)
        kept = body;
    })
    .catch(() => {});
}

export async function readCookie(): Promise<Identity | null> {
  const response = await fetch("/identity", { signal: AbortSignal.timeout?.(10_000) });
  if (response.status >= 500 || response.status === 429) throw new Error("the server is not ready");
  const [token, guest] = response.ok ? (await response.text()).split("~") : [];
  if (!token) return null;
  return { id: "", token, ...(guest !== undefined && { guest: guest ? { id: "", token: guest } : null }) };
}
