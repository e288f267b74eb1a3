import { Arguments } from "../reading/arguments.js";
import type { Programs } from "../reading/call.js";
import type { Scope } from "../reading/scope.js";
import { show, type Word } from "../reading/word.js";
import { demand } from "../rules/findings.js";
import { overwrite } from "../rules/writes.js";

const LOOPBACK =
  /^(?:file:|(?:\w+:\/\/)?(?:(?:[\w-]+\.)*localhost\.?|127(?:\.\d+){1,3}|0\.0\.0\.0|\[::1?\])(?:[:/]|$))/i;

const CURL_BODY =
  "d F T data data-raw data-binary data-ascii data-urlencode json form form-string upload-file";
const CURL_VALUED = `${CURL_BODY} A b c C D e E H K m o r u U w x X y Y z request url header user user-agent referer cookie cookie-jar output output-dir dump-header write-out proxy noproxy max-time connect-timeout retry retry-delay retry-max-time max-redirs cacert cert key resolve connect-to config range limit-rate interface unix-socket oauth2-bearer aws-sigv4 url-query`;
const WGET_BODY = "post-data post-file body-data body-file";
const WGET_VALUED = `${WGET_BODY} O o P a e i t T U w method header user password output-document timeout tries user-agent`;

export const REQUESTS: Programs = {
  curl({ args, scope }) {
    const flags = new Arguments(args, CURL_VALUED);
    if (flags.has("h help V version")) return;
    for (const file of flags.values("o output")) if (file !== "-") overwrite(file, scope);
    if (flags.has("unix-socket")) return;
    const implied = flags.has(CURL_BODY) && !flags.has("G get") ? "POST" : "GET";
    const method = flags.values("X request").find(isMutating) ?? flags.value("X request");
    request(method ?? implied, [...flags.operands, ...flags.values("url")], scope);
  },
  wget({ args, scope }) {
    const flags = new Arguments(args, WGET_VALUED);
    if (flags.has("h help version")) return;
    for (const file of flags.values("O output-document")) if (file !== "-") overwrite(file, scope);
    request(
      flags.value("method") ?? (flags.has(WGET_BODY) ? "POST" : "GET"),
      flags.operands,
      scope,
    );
  },
};

export function isMutating(method: Word): boolean {
  return !/^(?:get|head|options|trace|propfind|default)$/i.test(method);
}

/** A URL without its credentials, query or fragment. */
export function withoutSecrets(url: Word): string {
  return show(url)
    .replace(/[?#].*/s, "")
    .replace(/^(\w+:\/\/)?[^/]*@/, "$1");
}

/** Judges an HTTP request to each of these URLs. */
export function request(method: Word, urls: readonly Word[], scope: Scope): void {
  if (!isMutating(method)) return;
  // The value of a flag that we do not know can pass for an operand, but not for a full URL.
  const full = urls.filter((url) => url.includes("://"));
  const likely = full.length > 0 ? full : urls;
  const targets = likely.map(withoutSecrets).filter((url) => url && !LOOPBACK.test(url));
  demand(scope.reading, "outward", targets);
}
