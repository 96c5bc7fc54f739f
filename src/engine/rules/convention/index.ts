import type { Specialist } from "../rule.ts";
import { asyncVoid } from "./async-void.ts";
import { bareExcept } from "./bare-except.ts";
import { borrowedContainer } from "./borrowed-container.ts";
import { deferInLoop } from "./defer-in-loop.ts";
import { equalsWithoutHash } from "./equals-without-hash.ts";
import { errorSuppression } from "./error-suppression.ts";
import { explicitAny } from "./explicit-any.ts";
import { globalVariable } from "./global-variable.ts";
import { identityComparison } from "./identity-comparison.ts";
import { leftoverDebugger } from "./leftover-debugger.ts";
import { looseEquality } from "./loose-equality.ts";
import { naming } from "./naming.ts";
import { notInSubquery } from "./not-in-subquery.ts";
import { nullComparison } from "./null-comparison.ts";
import { printStackTrace } from "./print-stack-trace.ts";
import { projectConvention } from "./project-convention.ts";
import { rescueException } from "./rescue-exception.ts";
import { rethrowResetsTrace } from "./rethrow-resets-trace.ts";
import { selectStar } from "./select-star.ts";
import { throwLiteral } from "./throw-literal.ts";
import { unboundedWrite } from "./unbounded-write.ts";
import { uncheckedTypeAssertion } from "./unchecked-type-assertion.ts";
import { unexplainedSuppression } from "./unexplained-suppression.ts";
import { unexplainedUnsafe } from "./unexplained-unsafe.ts";
import { unwrapOnInput } from "./unwrap-on-input.ts";
import { unwrappedError } from "./unwrapped-error.ts";
import { varDeclaration } from "./var-declaration.ts";
import { wildcardImport } from "./wildcard-import.ts";

export const convention: Specialist = {
  name: "convention",
  rules: [
    asyncVoid,
    bareExcept,
    borrowedContainer,
    deferInLoop,
    equalsWithoutHash,
    errorSuppression,
    explicitAny,
    globalVariable,
    identityComparison,
    leftoverDebugger,
    looseEquality,
    naming,
    notInSubquery,
    nullComparison,
    printStackTrace,
    projectConvention,
    rescueException,
    rethrowResetsTrace,
    selectStar,
    throwLiteral,
    unboundedWrite,
    uncheckedTypeAssertion,
    unexplainedSuppression,
    unexplainedUnsafe,
    unwrapOnInput,
    unwrappedError,
    varDeclaration,
    wildcardImport,
  ],
};
