// Runs a command with POSTGRES_URL and REDIS_URL set to throwaway servers, and removes them after.
//   node with-servers.js npm test
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres, startRedis } from "./servers.js";

const [command, ...words] = process.argv.slice(2);
let postgres, redis;
try {
  postgres = await startPostgres();
  redis = await startRedis();
  const env = { ...process.env, POSTGRES_URL: postgres.url, REDIS_URL: redis.url };
  const child = spawn(command, words, { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit");
  process.exitCode = code ?? 1;
} finally {
  await Promise.all([postgres?.remove(), redis?.remove()]);
}
