export const EXIT = { ok: 0, fault: 1, usage: 2, refused: 3, rest: 4 } as const;

export const EXIT_HELP = `
Exit codes:
  0  done; for beat, there is work to do
  1  a fault, such as a damaged store
  2  bad arguments or bad config
  3  refused; the reason says what to do next
  4  the beat rests: there is no need to wake the agent`;
