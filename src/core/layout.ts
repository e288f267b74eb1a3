// What conatus keeps in a mind's folder, relative to it.
export const STORE_FOLDER = ".conatus";
export const CONFIG_FILE = "conatus.config.json";
