import { GRAMMARS, PROFILES } from "../../dist/languages/assets.js";
import pageScript from "../../dist/web/app.js.txt";
import pageIcon from "../../dist/web/icon.svg.txt";
import pageHtml from "../../dist/web/index.html.txt";
import pageStyle from "../../dist/web/style.css.txt";
import textFont from "../../node_modules/dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf";
import boldFont from "../../node_modules/dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf";
import codeFont from "../../node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf";
import parserRuntime from "../../node_modules/web-tree-sitter/web-tree-sitter.wasm";
import combinedBrief from "../../templates/briefs/combined.md";
import conventionBrief from "../../templates/briefs/convention.md";
import correctnessBrief from "../../templates/briefs/correctness.md";
import documentationBrief from "../../templates/briefs/documentation.md";
import editorBrief from "../../templates/briefs/editor.md";
import explanationBrief from "../../templates/briefs/explanation.md";
import patternBrief from "../../templates/briefs/pattern.md";
import performanceBrief from "../../templates/briefs/performance.md";
import proofreaderBrief from "../../templates/briefs/proofreader.md";
import questionBrief from "../../templates/briefs/question.md";
import riskBrief from "../../templates/briefs/risk.md";
import securityBrief from "../../templates/briefs/security.md";
import testsBrief from "../../templates/briefs/tests.md";
import verifierBrief from "../../templates/briefs/verifier.md";
import editorSystem from "../../templates/editor-system.md";
import pullRequestComment from "../../templates/pull-request-comment.md";
import pullRequestReview from "../../templates/pull-request-review.md";
import questionSystem from "../../templates/question-system.md";
import report from "../../templates/report-template.md";
import system from "../../templates/system.md";
import type { Assets } from "../shared/assets.ts";

const TEMPLATES = {
  "report-template": report,
  "pull-request-comment": pullRequestComment,
  "pull-request-review": pullRequestReview,
  system,
  "editor-system": editorSystem,
  "question-system": questionSystem,
  "briefs/question": questionBrief,
  "briefs/editor": editorBrief,
  "briefs/proofreader": proofreaderBrief,
  "briefs/combined": combinedBrief,
  "briefs/explanation": explanationBrief,
  "briefs/verifier": verifierBrief,
  "briefs/risk": riskBrief,
  "briefs/security": securityBrief,
  "briefs/pattern": patternBrief,
  "briefs/tests": testsBrief,
  "briefs/convention": conventionBrief,
  "briefs/performance": performanceBrief,
  "briefs/documentation": documentationBrief,
  "briefs/correctness": correctnessBrief,
};

const PAGE = { "index.html": pageHtml, "app.js": pageScript, "style.css": pageStyle, "icon.svg": pageIcon };

const FONTS = { DejaVuSansCondensed: textFont, "DejaVuSansCondensed-Bold": boldFont, DejaVuSansMono: codeFont };

function pick<T>(assets: Readonly<Record<string, T>>, name: string): T {
  const asset = assets[name];
  if (asset === undefined) throw new Error(`"${name}" is not in the bundle. See src/entry/bundled-assets.ts.`);
  return asset;
}

/** For Workers, which have no file system: everything is part of the bundle. */
export const bundledAssets: Assets = {
  profile: (name) => pick(PROFILES, name),
  template: (name) => pick(TEMPLATES, name),
  page: (name) => PAGE[name],
  parserRuntime: async () => parserRuntime,
  grammar: async (file) => pick(GRAMMARS, file),
  font: async (name) => new Uint8Array(FONTS[name]),
};
