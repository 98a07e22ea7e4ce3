import { useLayoutEffect } from "preact/hooks";
import { address, navigate } from "../../lib/router";
import { useStore } from "../../lib/store";

/** Hands over the secret in the address's fragment, each time that a link brings one, and takes it out of there. */
export function useFragment(take: (secret: string) => void, isOwnPage = true): void {
  const { pathname, search, hash } = useStore(address);
  useLayoutEffect(() => {
    if (!hash || !isOwnPage) return;
    take(hash.slice(1));
    navigate(pathname + search, { replace: true });
  }, [hash]);
}
