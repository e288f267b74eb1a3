import { describeDuration } from "../core/time.js";

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Rejects if `work` has not settled in time, and calls `giveUp`, since the work itself goes on. */
export function withinTime<Value>(
  limitMs: number,
  work: Promise<Value>,
  giveUp?: () => void,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(
        new Error(
          `no answer within ${limitMs < 1000 ? `${limitMs} ms` : describeDuration(limitMs)}`,
        ),
      );
      giveUp?.();
    }, limitMs);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Calls a host's function with a signal that aborts when its time is up. */
export function callHost<Value>(
  limitMs: number,
  call: (signal: AbortSignal) => Value | Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const work = Promise.resolve().then(() => call(controller.signal));
  return withinTime(limitMs, work, () => controller.abort());
}
