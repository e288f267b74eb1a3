import { resolvePath } from "../core/path.js";
import { MAIN_AGENT, type Scope } from "../core/scope.js";
import {
  claimPaths,
  releaseClaims,
  renewClaims,
  type ClaimOutcome,
} from "../subagent-protocol/claims.js";
import type { ClaimsBoard } from "../subagent-protocol/state.js";
import { moduleAccess } from "./module-access.js";
import type { Runtime } from "./runtime.js";

/** Which claims a call is about. */
export interface ClaimRequest {
  /** Default: the agent that this mind is seen as. */
  readonly owner?: string;
  /** Files or folders, absolute or relative to the workspace. Left out, all of the owner's. */
  readonly paths?: readonly string[];
  /** How long the lease runs from now. Default: the config's. */
  readonly leaseMs?: number;
}

/** `mind.claims`: who may write where, so that agents do not overwrite each other. */
export interface Claims {
  /** Reserves all of the paths or none. With `expectedRevision`, only if the board is still at it. */
  claim(
    request: ClaimRequest & {
      readonly paths: readonly string[];
      readonly expectedRevision?: number;
    },
  ): Promise<ClaimOutcome>;
  /** Extends leases. */
  renew(request?: ClaimRequest): Promise<ClaimOutcome>;
  /** Gives claims up. */
  release(request?: Omit<ClaimRequest, "leaseMs">): Promise<ClaimOutcome>;
  /** Every claim that holds now, and the board's revision. */
  board(): Promise<ClaimsBoard>;
}

export function claimsOf(runtime: Runtime, by: Scope): Claims {
  const { query, apply } = moduleAccess(runtime, "subagent-protocol", "subagents");
  // Whatever is not a list of paths passes through, for the module to refuse by name.
  const locate = (path: string) =>
    typeof path === "string" && path.trim() ? resolvePath(runtime.root, path) : path;
  const located = <Request extends ClaimRequest>(request: Request) => ({
    ...request,
    ...(Array.isArray(request.paths) && { paths: request.paths.map(locate) }),
    owner: request.owner ?? by.agent ?? MAIN_AGENT,
    by,
  });
  return {
    claim: async (request) => apply(claimPaths, located(request)),
    renew: async (request = {}) => apply(renewClaims, located(request)),
    release: async (request = {}) => apply(releaseClaims, located(request)),
    board: () => query(({ board }) => board),
  };
}
