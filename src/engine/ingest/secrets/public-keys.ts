/** Keys that their vendors mean to be shipped to browsers and apps. They are masked like any other, and are no finding. */
import type { Secret } from "./secret.ts";

const NEARBY_LINES = 10;
const MAX_LINE = 2000;
const PRIVATE_NAME = /secret|private|admin|server|service|write|password|gemini|genai|openai|personal|auth_?token/i;
const APP_SETTINGS = /(?:^|\/)(?:google-services\.json|GoogleService-Info[^/]*\.plist|firebase_options\.\w+)$/;
const GOOGLE_IN_A_PAGE =
  /maps\.googleapis\.com\/maps\/api\/js|google\.com\/maps\/embed|android\.geo\.API_KEY|firebase\w{0,20}key|(?:public|vite|react_app)_\w{0,20}maps/i;
const FIREBASE =
  /firebaseapp\.com|auth_?domain|messaging_?sender_?id|firebase_?(?:config|options)|mobilesdk_app_id|\b1:\d+:(?:web|ios|android):/i;
const SEARCH_WIDGET = /docsearch|algolia/i;
const BROWSER_VENDOR =
  /mixpanel|amplitude|bugsnag|posthog|cf-beacon|search_?(?:only_?)?(?:api_?)?key|sentry_?(?:dsn|key)/i;
/** The name that such a vendor's own snippet gives its key. */
const PLAIN_NAME = /^(?:api_?key|current_key|key)$/i;

export function isPublicByDesign(
  { index, kind, name, certainty }: Secret,
  lines: readonly string[],
  path: string,
): boolean {
  // A signed link shows the id of the key that signed it, and nothing of its secret half.
  if (kind === "an AWS access key") return /^(?:X-Amz-Credential|AWSAccessKeyId)$/.test(name ?? "");
  const isGoogle = kind === "a Google API key";
  if ((certainty === "recognised" && !isGoogle) || PRIVATE_NAME.test(name ?? "")) return false;
  const isNear = (pattern: RegExp, reach = NEARBY_LINES): boolean =>
    lines.slice(Math.max(0, index - reach), index + reach + 1).some((line) => pattern.test(line.slice(0, MAX_LINE)));
  const isPlain = PLAIN_NAME.test(name ?? "");
  if (isGoogle)
    return (
      APP_SETTINGS.test(path) || isNear(GOOGLE_IN_A_PAGE, name === "value" ? 1 : 0) || (isPlain && isNear(FIREBASE))
    );
  if (kind !== "an API key" && kind !== "a token") return false;
  return isNear(BROWSER_VENDOR, 0) || (isPlain && isNear(SEARCH_WIDGET) && isNear(/index_?name/i));
}
