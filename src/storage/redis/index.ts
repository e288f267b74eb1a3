/**
 * Minds in Redis, shared by many machines.
 * @module conatus/storage/redis
 */
export {
  type IoredisClient,
  type NodeRedisClient,
  redisStorage,
  type RedisStorageOptions,
} from "./redis-storage.js";
