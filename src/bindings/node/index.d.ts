/** The absolute path of the extension's library. */
export function getLoadablePath(): string;

/** Adds the extension's functions to an open database. */
export function load(db: { loadExtension(path: string): unknown }): void;

/** An open database, as in better-sqlite3 or node:sqlite. */
export interface Database {
  loadExtension(path: string): unknown;
  prepare(sql: string): { get(...parameters: never[]): unknown };
}

/** Creates or upgrades the tables for stored puzzles. Loads the extension if need be. */
export function createTables(db: Database): void;

/** Scores the stored puzzles that are due, and returns how many. Loads the extension if need be. */
export function score(db: Database): number;
