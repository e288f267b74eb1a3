import fc from "fast-check";

// One seed, so that a failure can be replayed. Set FAST_CHECK_SEED to search further.
fc.configureGlobal({ seed: Number(process.env.FAST_CHECK_SEED ?? 20_260_101) });
