import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redact, redactedJson } from "../../src/core/redact.js";
import { SECRETS } from "./secrets.js";

const ORDINARY = [
  "commit 3f9f923a1b2c4d5e6f708192a3b4c5d6e7f80912",
  "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
  "request d0905d46-87b2-42be-8b9c-4b588879b620 at 2026-12-25T05:37:21.388Z",
  "took from 1766641041388 to 1766641041388123, build 20261225053721",
  "SyntaxError: Unexpected token: else",
  "Unexpected token 'export'",
  "max_tokens=4096 and tokenizer: bpe",
  "the password is required, and the token is missing",
  "password authentication failed for user",
  "sort_key=name primary_key: id",
  "git@github.com:acme/app.git and ssh://git@host/app.git",
  "npm i react@18.2.0 @scope/pkg@latest logo@2x.png",
  "http://localhost:3000/@scope/pkg and https://example.com/users/42",
  "src/components/UserProfile2/AccountSettingsPanel3Test.tsx",
  "AbstractSingletonProxyFactoryBean2Configuration",
  "docker run -u 1000:1000 sk-learn-compatible-estimators",
  "src/home/index.ts and task-1234567890123456",
  "Basic configuration, Bearer authentication",
  "PWD=/srv/app",
  "mysql -u root -p appdb",
  "写入失败：未配置 API 密钥，请在设置中填写",
];

describe("redact", () => {
  it.each(SECRETS)("masks %j", (text, secret) => {
    for (const context of [text, `failed: ${text}\nnext`, `错误（${text}）`]) {
      expect(redact(context)).not.toContain(secret);
    }
  });

  it.each(ORDINARY)("spares %j", (text) => expect(redact(text)).toBe(text));

  it("keeps the text around a secret", () => {
    expect(
      redact('open /home/dev/a.json: {"password": "x1y2", "port": 5} for a@example.com.'),
    ).toBe('open /home/[user]/a.json: {"password": "[redacted]", "port": 5} for [email].');
  });

  it("changes nothing on a second pass", () => {
    const fragments = [...SECRETS.flat(), ...ORDINARY].flatMap((text) => [
      text,
      ...text.split(/\b/),
    ]);
    const piece = fc.oneof(fc.constantFrom(...fragments), fc.constantFrom(..." \"'\\=:/@-\n"));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        const once = redact(pieces.join(""));
        expect(redact(once)).toBe(once);
      }),
      { numRuns: 5000 },
    );
  });

  it("takes a word of millions of characters", () => {
    for (const start of ["", "sk-", "eyJ", "password=", 'token="', "Bearer ", "/home/"]) {
      expect(redact(`${start}${"a1".repeat(1_000_000)} end`).slice(-4)).toBe(" end");
    }
  });
});

describe("redactedJson", () => {
  it("redacts each string, and masks fields that are named as secrets", () => {
    const event = {
      type: "a.b",
      nested: [{ apiKey: "plain", note: "to a@example.com" }],
      count: 2,
    };
    expect(JSON.parse(redactedJson(event))).toEqual({
      type: "a.b",
      nested: [{ apiKey: "[redacted]", note: "to [email]" }],
      count: 2,
    });
  });

  it("redacts keys, and keeps one named __proto__", () => {
    const value = JSON.parse('{"a@example.com":1,"__proto__":2,"idempotency_key":"k"}');
    expect(redactedJson(value)).toBe('{"[email]":1,"__proto__":2,"idempotency_key":"k"}');
  });
});
