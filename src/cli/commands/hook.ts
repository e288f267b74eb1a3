/* eslint-disable */
import type { Command } from "commander";

export function addHook(program: Command): void {}
