/**
 * Helpers for the tests of a host or of a storage adapter.
 * @module conatus/testing
 */
export { fakeClock, type FakeClock } from "./fake-clock.js";
export { memoryWorkspace, type MemoryWorkspace } from "./memory-workspace.js";
export { createTestMind, type TestMind, type TestMindOptions } from "./test-mind.js";
export {
  checkStorage,
  type StorageCheckOptions,
  type StorageCheckReport,
} from "./conformance/check-storage.js";
