// The shapes of what the page and the library send each other.

/** @import * as Rust from "../generated.js" */

/**
 * @typedef {[number, number]} Cell A row and a column, from 0.
 * @typedef {{tile: string, name?: string, to?: string, ground?: string, walls?: string[], [attribute: string]: unknown}} TileTable
 * @typedef {string | TileTable} Tile
 * @typedef {Record<string, string | number | boolean>} Rules
 * @typedef {number | {min?: number, max?: number}} Range
 */

/**
 * A native level, which need not be playable. It is never changed in place.
 * @typedef {object} Level
 * @property {string[]} map
 * @property {string} [title]
 * @property {string} [minimize]
 * @property {string} [solution]
 * @property {Record<string, Tile>} [legend]
 * @property {Rules} [rules]
 * @property {Record<string, Range>} [expect]
 * @property {string} [meta] As JSON text.
 * @property {string} [start] One that the map cannot show, as `row:column` from 1.
 */

/**
 * What a file holds.
 * @typedef {object} Contents
 * @property {string} name
 * @property {{level?: Level, error?: string, formats?: string[]}[]} levels With the formats that an unread one may be in.
 * @property {boolean} [has_more]
 * @property {string | null} [text] Where it is native.
 * @property {string} [version] Where it lies in the studio's folder.
 */

/**
 * Where a document came from.
 * @typedef {object} Origin
 * @property {string} id That of this reading of the file.
 * @property {"folder" | "dropped" | "pasted" | "bundled"} kind Several levels that are pasted count as dropped.
 * @property {string} name
 * @property {boolean} isNative Whether a level can be saved into it.
 * @property {boolean} [isPartial] Whether its text and all but one of its levels are unknown.
 */

/**
 * @typedef {Origin & Contents} Doc A document: a file as it was opened or last saved. It is never changed.
 * @typedef {Origin & {count: number}} DocSummary What a kept draft knows of it, with the number of its levels.
 */

/**
 * A level that is being worked on.
 * @typedef {object} Draft
 * @property {string} id
 * @property {Level} level
 * @property {Level | null} clean The level as it was opened or saved; null where it is nowhere else.
 * @property {Doc | null} doc
 * @property {number} index Which of the document's levels it is.
 * @property {number} editedAt
 * @property {boolean} isCopy Whether it only shows the work of another tab.
 */

/**
 * The answer of `solve`, and that of `analyze`, which has more fields.
 * @typedef {Flat<Rust.Report>} Report
 */

/**
 * One object that may have the fields of any member of a union.
 * @template T
 * @typedef {{[Field in T extends unknown ? keyof T : never]?: FieldOf<T, Field>} & Pick<T, keyof T>} Flat
 */

/**
 * @template T
 * @template {PropertyKey} Field
 * @typedef {T extends unknown ? (Field extends keyof T ? T[Field] : never) : never} FieldOf
 */

/**
 * @typedef {Rust.Failure} Failure
 * @typedef {Rust.Fix} Fix
 * @typedef {Rust.TileKind} Kind
 * @typedef {Omit<Rust.Setup, "rules"> & {rules: Rules}} Setup
 */

/**
 * What the studio was started on.
 * @typedef {object} Workspace
 * @property {string} folder
 * @property {string[]} files
 * @property {string | null} only The one file, where it was not started on a folder.
 * @property {string | null} level The number or else the title of the level to open.
 * @property {string | null} title
 * @property {Level[]} bundled
 */

/**
 * The files that a server lets the page open and save.
 * @typedef {object} Folder
 * @property {() => Promise<string[]>} list
 * @property {(path: string, seen?: string) => Promise<Contents | null>} open Null while the version is the one seen.
 * @property {(path: string, request: object) => Promise<Contents>} save
 */

export {};
