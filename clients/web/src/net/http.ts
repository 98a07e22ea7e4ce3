// Calls the server's HTTP API as the present player. Errors carry a message that is fit to show.
import { storedIdentity } from "./identity";
import { OWN_ORIGIN } from "./identity-cookie";

function unreachable(): never {
  throw Object.assign(new Error("the connection to the server failed; try again"), {
    reason: "disconnected",
  });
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
  if (response.headers.get("Content-Type") === "application/json")
    throw new Error((await response.json()).message);
  throw new Error(
    response.status === 413 ? "the file is too large" : `the server answered ${response.status}`,
  );
}

export const fetchText = async (path: string, init?: RequestInit): Promise<string> =>
  (await fetchApi(path, init)).text().catch(unreachable);

export const fetchJson = async <T>(path: string, init?: RequestInit): Promise<T> =>
  JSON.parse(await fetchText(path, init));
