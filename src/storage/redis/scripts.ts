import { FORMAT } from "../format.js";

// A mind's scripts get its hash (format, version, state) as KEYS[1] and its ledger list as KEYS[2].

/** ARGV: the hash fields to add. The ledger of a format that we do not know is left unread. */
export const HEAD = `
local fields = redis.call('HMGET', KEYS[1], 'format', 'version', unpack(ARGV))
if fields[1] and fields[1] ~= '${FORMAT}' then return { 0, fields[1] } end
return { redis.call('LLEN', KEYS[2]), unpack(fields) }`;

/**
 * ARGV: the expected version, the next, the state, the record. A script that fails is not rolled
 * back, so both keys are read, which checks their types, before either is written.
 */
export const APPEND = `
local fields = redis.call('HMGET', KEYS[1], 'format', 'version')
if (fields[1] or '${FORMAT}') ~= '${FORMAT}' or (fields[2] or '0') ~= ARGV[1] then return 0 end
if redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('RPUSH', KEYS[2], ARGV[4])
redis.call('HSET', KEYS[1], 'format', '${FORMAT}', 'version', ARGV[2], 'state', ARGV[3])
return 1`;

/** ARGV: a command and what follows its keys. Both clients route and prefix a script's keys alike. */
export const COMMAND = `
local words = { ARGV[1], unpack(KEYS) }
for index = 2, #ARGV do table.insert(words, ARGV[index]) end
return redis.call(unpack(words))`;
