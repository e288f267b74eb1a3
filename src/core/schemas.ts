import * as z from "zod";
import { isTimeZone } from "./zone.js";

/** Text with something in it, of at most `limit` characters. */
export const text = (limit: number) => z.string().max(limit).regex(/\S/, "must not be blank");

export const idSchema = text(200);

export const callable = z.custom((value) => typeof value === "function", "must be a function");

export const timeZoneSchema = z
  .string()
  .refine(isTimeZone, 'must be an IANA time zone, such as "Europe/Paris"')
  .default("UTC");

const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time from "00:00" to "23:59"');

export const dailyHoursSchema = z
  .strictObject({ start: timeOfDaySchema, end: timeOfDaySchema })
  .refine((hours) => hours.start !== hours.end, "start and end must differ");

/** The values of each {@link dictionary}, for whoever turns a schema into JSON Schema. */
export const dictionaryValues = new WeakMap<object, z.ZodType>();

/** An object keyed by users' ids. Unlike `z.record`, it keeps a key named `__proto__`. */
export function dictionary<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  const entries = z.map(idSchema, value);
  const schema = z.unknown().transform((input, context) => {
    if (typeof input !== "object" || input === null || Array.isArray(input)) {
      context.addIssue("must be an object keyed by id");
      return z.NEVER;
    }
    const parsed = entries.safeParse(new Map(Object.entries(input)));
    if (parsed.success) return Object.fromEntries(parsed.data);
    for (const issue of parsed.error.issues) context.addIssue({ ...issue });
    return z.NEVER;
  });
  dictionaryValues.set(schema, value);
  return schema;
}
