/** The field of a tool's input in which a hook names the sub-agent that makes the call. */
export const CALLER_FIELD = "_agent";
