/** Pipelines and makefiles are in no language of the registry, but hold lines of shell. */
import { isWorkflow } from "../shared/paths.ts";
import type { FaultFinder } from "./faults.ts";

const BUILD_FILE =
  /(^|\/)(\.(gitlab-ci|travis|drone|woodpecker)|(azure|bitbucket)-pipelines|cloudbuild|buildspec|\.circleci\/config)\.ya?ml$|(^|\/)((GNUm|[Mm])akefile|[Jj]ustfile|Jenkinsfile|Vagrantfile)$|\.mk$/;

export const isBuildFile = (path: string): boolean => BUILD_FILE.test(path) || isWorkflow(path);

export async function faultsOfBuildFiles(): Promise<FaultFinder> {
  return { faultsIn: (await import("./shell/faults.ts")).embeddedDownloads };
}
