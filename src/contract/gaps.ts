/** Something that the review did not look at. */
export interface Gap {
  text: string;
  /** It was asked for and configured but did not finish, so the review is incomplete. */
  unfinished: boolean;
}

export function gap(text: string): Gap {
  return { text, unfinished: false };
}

export function unfinished(text: string): Gap {
  return { text, unfinished: true };
}
