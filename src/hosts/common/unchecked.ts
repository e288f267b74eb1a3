import { messageOf } from "../../core/error.js";

/** Why a call is denied when a fault kept the guard from judging it. */
export const uncheckedReason = (fault: unknown) =>
  `conatus guard: this call could not be checked, so it did not run. Tell the user. ${messageOf(fault)}`;
