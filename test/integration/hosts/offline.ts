import { afterEach, expect, vi } from "vitest";

const fetch = vi.fn(() => Promise.reject(new Error("These tests are offline.")));
vi.stubGlobal("fetch", fetch);
afterEach(() => expect(fetch).not.toHaveBeenCalled());
