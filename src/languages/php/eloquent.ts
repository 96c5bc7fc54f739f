/** What an Eloquent model can be asked to do without declaring it. */
import { wordSet } from "../../code/names/table.ts";
import { wordsOf } from "../../shared/wording.ts";

/** The words in the names of its own methods and of its query builder's. A new release seldom brings a new one. */
const WORDS = wordSet(`
  accessing actual add after aggregate aliases all and any append appended appends applicable apply are array
  arrayable as at attached attempt attribute attributes auth autoload autoloading automatically average avg back bad
  base based be before begin belongs between binary binding bindings bitwise boot booted booting bounds broadcast
  broadcasting builder builders by cache cached call callback callbacks can cannot cant case cast castable caster
  casting casts changed changes channel check child chunk class clause clean clear clone column columns combine
  commit comparable compare connection constraint constraints contain contains count create created creating cross
  current cursor custom database date dates day dd decimal decorated decrement default deletable delete deleted
  deletes deleting desc destroy deviable deviate dirty discard discarded discarding dispatcher dispatches distance
  distinct doesnt dump dynamic each eager eloquent email encrypt encrypted encrypter enforce ensure enum equals
  equivalent escape event events except exception exist existence existing exists explain expression factory fail
  fetch field fill fillable filter find finish fire first flags flatten float flush for force foreign format forward
  fresh from full future get global grammar group guard guardable guarded guards guess handle has hashed have having
  hidden hides hydrate id identifier ids if ignore ignoring illuminate immutable implode in increment incrementing
  index initialize insert instance integer invalid invoke is items join joining json key keys lateral latest lazy
  left length less level like limit listeners load loaded loading loads lock macro make many map mark marked mass max
  merge method methods min missing mixin model models month morph morphed morphs mutate mutated mutator name named
  needed nested new none normalize not notification notifications notify now null numeric object observable observe
  observer of offset oldest on one only operator or order ordered orders original overlap overlaps owners page
  paginate pagination paginator parse password past path pdo per perform period pipe pivot pluck prepare prepend
  pretty prevent prevents previous processor propagate prunable push qualified qualify query queryable queueable
  quietly random raw read recursion recursive refresh register reguard related relation relations relationship
  relationships remember remove removed reorder replicate replicating requalify reset resolve resolver resource
  response restoration restore restored restoring results retrieved returning rewinding right roll route row run safe
  save saved savepoint saving scope scopes search segment select selection send serializable serialize set shared
  should silently similar simple skip slice soft sole sql stack standard storable straight strict string strip sub
  sum supports sync table tables take tap text than through throw time timeout timestamp timestamps to today token
  totally touch touched touches touching traits transaction transform trashed truncate type under unguard unguarded
  union unique unread unset unverified update updated updating upsert use uses using valid value values vector
  vectors verification verified violation visible was when where wheres with within without withs wrap write year
  ulid uuid
`);

/** `whereTitle` works for any column, and a trait is set up by a method that has its name. */
const ANY_ENDING = /^(where|orWhere|boot|initialize|through)[A-Z]/;

export const eloquentMethods = {
  test: (name: string): boolean => ANY_ENDING.test(name) || wordsOf(name).every((word) => WORDS.has(word)),
};
