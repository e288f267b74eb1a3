/* eslint-disable */
import type { Command } from "commander";

export function addLessons(program: Command): void {}
