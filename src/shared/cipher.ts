/** AES-GCM, for users' code that has to rest in a store before it is masked. */
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { fromHex } from "@exodus/bytes/hex.js";
import { concatenated } from "./bytes.ts";

const NONCE_BYTES = 12;

type Bytes = Uint8Array<ArrayBuffer>;

/** `label` is signed with the content, so that one entry cannot stand in for another. */
export interface Cipher {
  encrypt(plain: Uint8Array, label: string): Promise<string>;
  /** It throws for another key or label, or a damaged entry. */
  decrypt(sealed: string, label: string): Promise<ArrayBuffer>;
}

/** `secret` is 256 bits in hex, as `slowHash` gives them. */
export async function cipherOf(secret: string): Promise<Cipher> {
  const key = await crypto.subtle.importKey("raw", fromHex(secret), "AES-GCM", false, ["encrypt", "decrypt"]);
  const settingsOf = (nonce: Uint8Array, label: string): AesGcmParams => ({
    name: "AES-GCM",
    iv: nonce as Bytes,
    additionalData: new TextEncoder().encode(label),
  });
  return {
    async encrypt(plain, label) {
      const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = await crypto.subtle.encrypt(settingsOf(nonce, label), key, plain as Bytes);
      return toBase64(concatenated([nonce, new Uint8Array(sealed)]) as Bytes);
    },
    async decrypt(sealed, label) {
      const bytes = fromBase64(sealed);
      return crypto.subtle.decrypt(settingsOf(bytes.subarray(0, NONCE_BYTES), label), key, bytes.subarray(NONCE_BYTES));
    },
  };
}
