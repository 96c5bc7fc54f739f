/**
 * Keeps the cache from filling the database, where Upstash would either evict any key, records included, or refuse
 * writes. Each entry is noted in one queue for all teams, as `<bytes before it> <bytes after it> <key>`, and the oldest
 * go first. An entry that has expired or been written again still counts, which only errs towards a smaller cache.
 * Uploaded files have a queue of their own. They give way first, and take the room of nothing else.
 */
import { MEGABYTE } from "../../../shared/bytes.ts";

/** For each queue: a quarter of Upstash's smallest plan. */
export const CACHE_BYTES = 64 * MEGABYTE;
export const QUEUES = { cache: "deep-review:cache-queue", blob: "deep-review:blob-queue" };
/** Where the database tells its size, the cache also gives way before this share of it is used. */
const FULLEST = 0.7;
/** What Redis spends on a key, its expiry and its note. */
const BYTES_FOR_AN_ENTRY = 160;
/** A script holds up the whole database. */
const MAX_EVICTIONS = 5000;

/**
 * Lua for the start of a script that writes. `makeRoom(bytes, most, queue)` evicts until that much more fits and the
 * queue, by default the cache's, holds at most `most`. It says whether it succeeded.
 */
export const MAKE_ROOM = `
local function endOf(queue)
  return tonumber(string.match(redis.call("LINDEX", queue, -1) or "", "^%d+ (%d+)")) or 0
end
local function freeBytes()
  local info = redis.pcall("INFO", "memory")
  if type(info) ~= "string" then return math.huge end
  local used, size = tonumber(string.match(info, "used_memory:(%d+)")), tonumber(string.match(info, "maxmemory:(%d+)"))
  if not used or not size or size == 0 then return math.huge end
  return size * ${FULLEST} - used
end
local function evict(queue, lacking, most)
  local last = endOf(queue)
  for _ = 1, ${MAX_EVICTIONS} do
    local from, to, key = string.match(redis.call("LINDEX", queue, 0) or "", "^(%d+) (%d+) (.*)$")
    if not key then return lacking <= 0, lacking end
    if lacking <= 0 and last - tonumber(from) <= most then return true, lacking end
    redis.call("LPOP", queue)
    if redis.call("DEL", key) == 1 then lacking = lacking - (tonumber(to) - tonumber(from)) end
  end
  return false, lacking
end
local function makeRoom(bytes, most, queue)
  local lacking = bytes - freeBytes()
  if queue == "${QUEUES.blob}" then return (evict(queue, lacking, most)) end
  if lacking > 0 then lacking = select(2, evict("${QUEUES.blob}", lacking, math.huge)) end
  return (evict("${QUEUES.cache}", lacking, most))
end`;

/** Takes the queue, its size, the entries' lifetime and their values. It stores none if there is no room. */
export const SET_ALL = `${MAKE_ROOM}
local queue, most, lifetime = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local function sizeOf(index) return 2 * #KEYS[index] + #ARGV[index + 3] + ${BYTES_FOR_AN_ENTRY} end
local bytes = 0
for index = 1, #KEYS do bytes = bytes + sizeOf(index) end
if not makeRoom(bytes, most - bytes, queue) then return 0 end
local at = endOf(queue)
for index, key in ipairs(KEYS) do
  redis.call("RPUSH", queue, string.format("%.0f %.0f ", at, at + sizeOf(index)) .. key)
  redis.call("SET", key, ARGV[index + 3], "PX", lifetime)
  at = at + sizeOf(index)
end
if redis.call("PTTL", queue) < tonumber(lifetime) then redis.call("PEXPIRE", queue, lifetime) end
return #KEYS`;
