// Lets examples/hosts/ import the frameworks that are installed here.
import { rmSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";

const link = new URL("../../../examples/hosts/node_modules", import.meta.url);
rmSync(link, { force: true });
symlinkSync(fileURLToPath(new URL("node_modules", import.meta.url)), link, "junction");
