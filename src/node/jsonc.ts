const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?`;
const COMMENT = new RegExp(String.raw`${STRING}|//[^\n]*|/\*[^]*?(?:\*/|$)`, "g");
const TRAILING_COMMA = new RegExp(String.raw`${STRING}|,(?=\s*[}\]])`, "g");

/** Blanks whatever is not a string, keeping the line breaks so that errors point to the right line. */
const blank = (match: string) => (match.startsWith('"') ? match : match.replace(/[^\n]/g, " "));

/** JSON as people write it, with comments and trailing commas. Blank text is `undefined`. */
export function parseJsonc(text: string): unknown {
  const json = text.replace(/\r\n?/g, "\n").replace(COMMENT, blank).replace(TRAILING_COMMA, blank);
  if (json.trim() === "") return undefined;
  try {
    return JSON.parse(json);
  } catch (cause) {
    const message = cause instanceof Error ? cause.message : "";
    const position = /position (\d+)/.exec(message)?.[1];
    const line =
      position === undefined
        ? ""
        : ` on line ${json.slice(0, Number(position)).split("\n").length}`;
    const detail = message.replace(/ (in JSON )?at position[^]*/, "").replace(/\s+/g, " ");
    throw new Error(`it is not valid JSON${line} (${detail})`, { cause });
  }
}
