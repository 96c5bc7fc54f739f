/** `owner/name`. It goes into URLs, so neither part may be a step up. */
export const REPO = /^[\w-]{1,100}\/(?!\.\.?$)[\w.-]{1,100}$/;
