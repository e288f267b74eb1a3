// Throwaway database servers on loopback, each with a scratch data folder and a free port.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HOST = "127.0.0.1";
const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** Debian keeps the server's programs off the PATH. */
function postgresProgram(name) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  return (
    versions.map((version) => join(DEBIAN_POSTGRES, version, "bin", name)).findLast(existsSync) ??
    name
  );
}

export const hasServers = [postgresProgram("postgres"), "redis-server"].every(
  (program) => spawnSync(program, ["--version"]).status === 0,
);

async function freePort() {
  const listener = createServer().listen(0, HOST);
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return String(port);
}

/** Starts a server that can be crashed, started again on the same data, and removed. */
async function supervise({ url, folder, command, words, user, readyText, crashSignal }) {
  let child;
  const server = {
    url,
    async start() {
      child = spawn(command, words, { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } });
      let log = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk) => (log = (log + chunk).slice(-10_000)));
      }
      await once(child, "spawn");
      while (!log.includes(readyText)) {
        if (!running()) throw new Error(`${command} did not start:\n${log}`);
        await sleep(20);
      }
    },
    async crash() {
      if (running()) await Promise.all([once(child, "exit"), child.kill(crashSignal)]);
    },
    async remove() {
      await server.crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  const running = () => child.exitCode === null && child.signalCode === null;
  await server.start();
  return server;
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "conatus-postgres-"));
  // PostgreSQL refuses to run as root.
  const nobody = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid() === 0 ? { uid: nobody("-u"), gid: nobody("-g") } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const cluster = ["-D", folder, "-U", "conatus", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"];
  execFileSync(postgresProgram("initdb"), cluster, { ...user, cwd: folder });
  const port = await freePort();
  return supervise({
    url: `postgres://conatus@${HOST}:${port}/postgres`,
    folder,
    user,
    command: postgresProgram("postgres"),
    words: ["-D", folder, "-h", HOST, "-p", port, "-k", ""],
    readyText: "ready to accept connections",
    // Every process ends with no checkpoint, so the next start is a crash recovery.
    crashSignal: "SIGQUIT",
  });
}

/** With `cluster`, a cluster of one node, which is as strict about hash slots as a larger one. */
export async function startRedis({ cluster = false } = {}) {
  const port = await freePort();
  const settings = {
    bind: HOST,
    port,
    appendonly: "yes",
    appendfsync: "always",
    save: "",
    ...(cluster && {
      "cluster-enabled": "yes",
      "cluster-port": await freePort(),
      "cluster-announce-ip": HOST,
    }),
  };
  const server = await supervise({
    url: `redis://${HOST}:${port}`,
    folder: mkdtempSync(join(tmpdir(), "conatus-redis-")),
    command: "redis-server",
    words: Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]),
    readyText: "Ready to accept connections",
    crashSignal: "SIGKILL",
  });
  if (cluster) {
    const ask = (...words) =>
      String(execFileSync("redis-cli", ["-h", HOST, "-p", port, "cluster", ...words]));
    ask("addslotsrange", "0", "16383");
    while (!ask("info").includes("cluster_state:ok")) await sleep(100);
  }
  return server;
}
