// Calls the server's HTTP API as the present player. Each error is a `Problem`.

import { t } from "../i18n/t";
import { storedIdentity } from "./identity";
import { OWN_ORIGIN } from "./identity-cookie";
import type { Problem } from "./problems";

export const failure = (problem: Problem): Error => Object.assign(new Error(), problem);

function unreachable(): never {
  throw failure({ reason: "disconnected", words: () => t("problem.unreachable") });
}

export async function fetchApi(path: string, init?: RequestInit): Promise<Response> {
  const headers = {
    // Authorization is left to a proxy that asks for a login of its own.
    "Othello-Token": `${storedIdentity()?.token}`,
    // For the links in an export: not every proxy says so.
    "X-Forwarded-Proto": location.protocol.slice(0, -1),
  };
  const response = await fetch(`/api/v1/${path}`, { ...OWN_ORIGIN, ...init, headers }).catch(unreachable);
  if (response.ok) return response;
  if (response.headers.get("Content-Type") === "application/json") throw failure(await response.json());
  const { status } = response;
  throw failure({ words: () => (status === 413 ? t("problem.too_large") : t("problem.status", { status })) });
}

export const fetchText = async (path: string, init?: RequestInit): Promise<string> =>
  (await fetchApi(path, init)).text().catch(unreachable);

export const fetchJson = async <T>(path: string, init?: RequestInit): Promise<T> =>
  JSON.parse(await fetchText(path, init));
