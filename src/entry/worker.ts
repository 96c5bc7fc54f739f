import { WorkflowEntrypoint } from "cloudflare:workers";
import type { WorkflowStep } from "../adapters/workflows.ts";
import type { Job } from "../service/request.ts";
import type * as Service from "./worker-service.ts";

/** Cloudflare refuses to deploy a Worker whose start takes a second, so the first use runs the service's modules. */
const service = (): Promise<typeof Service> => import("./worker-service.ts");

export class ReviewWorkflow extends WorkflowEntrypoint {
  async run({ payload }: { payload: Job }, step: WorkflowStep): Promise<void> {
    await (await service()).runJob(payload, step);
  }
}

export default {
  fetch: (async (...call) => (await service()).answer(...call)) satisfies typeof Service.answer,
  scheduled: async (): Promise<void> => (await service()).resume(),
};
