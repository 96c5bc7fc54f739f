/** A file's blocks, with what the rest of its folder says of variables and of moved resources. */
import type { FileSide, Passage } from "../faults.ts";
import { type Block, blocksIn, settingOf, unquoted } from "./blocks.ts";

/** The items read of a list, of each list that it names, and so on. Their product bounds the work. */
const MAX_ITEMS = [100, 20, 5];

interface Index {
  blocks: Block[];
  /** By `var.name` and `local.name`. */
  values: Map<string, Block>;
  addresses: Set<string>;
}

/** Such as `aws_s3_bucket.logs` or `module.db`. Empty for any other block. */
export function addressOf({ key, labels }: Block): string {
  return key === "resource" ? labels.join(".") : key === "module" ? `module.${labels[0]}` : "";
}

const INDEXES = new WeakMap<readonly Passage[], Index>();

function indexOf(passages: readonly Passage[]): Index {
  const known = INDEXES.get(passages);
  if (known) return known;
  const blocks = passages.flatMap(blocksIn);
  const values = new Map<string, Block>();
  for (const block of blocks) {
    const fallback = block.key === "variable" ? settingOf(block, "default") : undefined;
    if (fallback) values.set(`var.${block.labels[0]}`, fallback);
    if (block.key === "locals") for (const one of block.children) values.set(`local.${one.key}`, one);
  }
  const index = { blocks, values, addresses: new Set(blocks.map(addressOf)) };
  INDEXES.set(passages, index);
  return index;
}

export class Module {
  readonly side: FileSide;
  readonly own: Index;
  /** The folder's new side. */
  readonly folder: Index;
  /** The file has no bucket but one that serves a website. */
  readonly holdsOnlySite: boolean;

  constructor(side: FileSide) {
    this.side = side;
    this.own = indexOf(side.passages);
    this.folder = indexOf(side.folder);
    const ofType = (type: RegExp): Block[] => this.own.blocks.filter(({ labels }) => type.test(labels[0] ?? ""));
    const [bucket, another] = ofType(/_bucket$/);
    this.holdsOnlySite = !another && (ofType(/website_configuration$/).length > 0 || !!settingOf(bucket, "website"));
  }

  /** A setting's value, or each item of its list. A variable stands for its default. None if it is computed. */
  valuesOf(setting: Block | undefined, hops = 0): string[] {
    const tokens = (setting?.value ?? []).filter((token) => !/^([[\](),]|concat|toset|tolist)$/.test(token));
    if (tokens.some((token) => !/^["\w-]/.test(token) || token === "for")) return [];
    return tokens.slice(0, MAX_ITEMS[hops] ?? 0).flatMap((token) => {
      const text = unquoted(token).replace(/^\$\{([\w.]+)\}$/, "$1");
      const named = this.own.values.get(text) ?? this.folder.values.get(text);
      return named ? this.valuesOf(named, hops + 1) : [text];
    });
  }

  /** The values of the first of these settings that a block has. */
  read(block: Block | null | undefined, ...keys: string[]): string[] {
    return this.valuesOf(settingOf(block, ...keys));
  }

  has(block: Block | null | undefined, key: string, value: RegExp): boolean {
    return this.read(block, key).some((one) => value.test(one));
  }
}
