import { oneLine } from "../core/text.js";

/** Stands in every file that the library writes whole. Such a file, or a copy, is never evidence. */
export const VIEW_MARKER = "<!-- Written by conatus. -->";

/** Users' text for a Markdown line or table cell: it cannot break a table or start a block. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&]/g, "\\$&")
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}
