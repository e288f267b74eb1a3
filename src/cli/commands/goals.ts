/* eslint-disable */
import type { Command } from "commander";

export function addGoals(program: Command): void {}
