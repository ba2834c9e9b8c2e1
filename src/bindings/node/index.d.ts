/** The absolute path of the extension's library. */
export function getLoadablePath(): string;

/** Adds the extension's functions to an open database. */
export function load(db: { loadExtension(path: string): unknown }): void;
