import type { Reading } from "../../common/reading.ts";
import type { MergeRequest } from "../merge-request.ts";

/** One attempt to read a merge request, at the head that `request` names. */
export interface RequestReading extends Reading {
  request: MergeRequest;
}
