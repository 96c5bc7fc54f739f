import { useState } from "preact/hooks";
import { Client } from "../client/client.ts";

export interface Credentials {
  apiKey: string;
  githubToken: string;
  gitlabToken: string;
}

function recall(name: keyof Credentials): string {
  try {
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

function remember(credentials: Credentials): void {
  try {
    for (const [name, value] of Object.entries(credentials)) sessionStorage.setItem(name, value);
  } catch {
    // Where storage is blocked they last as long as the page does.
  }
}

/** They are kept for this tab alone. */
export function useCredentials(): [Credentials, (credentials: Credentials) => void] {
  const [credentials, set] = useState(() => ({
    apiKey: recall("apiKey"),
    githubToken: recall("githubToken"),
    gitlabToken: recall("gitlabToken"),
  }));
  return [
    credentials,
    (next) => {
      remember(next);
      set(next);
    },
  ];
}

export function clientWith(credentials: Partial<Credentials> = {}): Client {
  return new Client({ url: location.origin, ...credentials });
}
