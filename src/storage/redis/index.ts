export {
  type IoredisClient,
  type NodeRedisClient,
  redisStorage,
  type RedisStorageOptions,
} from "./redis-storage.js";
