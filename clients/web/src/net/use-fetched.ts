import { useEffect, useState } from "preact/hooks";
import { useStore } from "../lib/store";
import { connection } from "./connection";
import { fetchJson } from "./http";
import type { Problem } from "./problems";

interface Fetched<T> {
  value?: T;
  problem?: Problem;
}

/** What the API has at `path` for the present player. After a failure it asks again on the next connection. */
export function useFetched<T>(path: string | null): Fetched<T> {
  const { status, player } = useStore(connection.session);
  const key = `${player?.id} ${path}`;
  const [fetched, setFetched] = useState<Fetched<T> & { key: string }>();
  const current = fetched?.key === key ? fetched : undefined;
  useEffect(() => {
    if (status !== "online" || !path || current?.value) return;
    let wanted = true;
    fetchJson<T>(path).then(
      (value) => wanted && setFetched({ key, value }),
      (problem: Problem) => wanted && setFetched({ key, problem }),
    );
    return () => {
      wanted = false;
    };
  }, [key, status]);
  return current ?? {};
}
