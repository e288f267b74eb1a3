import * as z from "zod";
import { CEILING, FLOOR } from "./formulas.js";

export const percent = z.number().min(0).max(100);
export const fraction = z.number().min(0).max(1);
export const satisfaction = z.number().min(FLOOR).max(CEILING);
export const points = z.number().min(0).max(CEILING);
export const durationMs = z.number().min(0);

export const bandsSchema = z
  .tuple([percent, percent, percent])
  .readonly()
  .refine((bands) => bands.some((odds) => odds > 0), "at least one band needs odds above 0");
