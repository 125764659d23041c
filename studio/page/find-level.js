// Finding a level again in a file that has changed. Saving, following and opening a draft all go by this.

import { isSameLevel, playsAlike } from "./level.js";

/** @import {Doc, Level} from "./types.js" */

/**
 * @param {Doc} doc
 * @param {(level: Level) => boolean} fits
 * @returns {number[]}
 */
function indexesWhere({ levels }, fits) {
  return levels.flatMap(({ level }, index) => (level && fits(level) ? [index] : []));
}

/**
 * @param {Doc} before
 * @param {Doc} now
 * @param {number} index
 * @returns {boolean} whether every other level is as it was, and where it was
 */
function areOthersUnchanged(before, now, index) {
  return before.levels.every(({ level, error }, other) => {
    const theirs = now.levels[other].level;
    return other === index || (level && theirs ? isSameLevel(level, theirs) : Boolean(error) && !theirs);
  });
}

/**
 * @param {Doc} before
 * @param {Doc} now
 * @returns {boolean} whether a title has gone from one level to another, as it does when a pack is renumbered
 */
function haveTitlesMoved(before, now) {
  const [old, current] = [before, now].map(
    ({ levels }) => new Map(levels.map(({ level }) => [level?.map.join("\n"), level?.title])),
  );
  const [oldTitles, currentTitles] = [old, current].map(
    (titles) => new Set([...titles.values()].filter(Boolean)),
  );
  return [...current].some(
    ([map, title]) =>
      old.has(map) && old.get(map) !== title && (oldTitles.has(title) || currentTitles.has(old.get(map))),
  );
}

/**
 * @param {Doc} before
 * @param {number} index one of its levels
 * @param {Doc} now
 * @returns {number | null} where that level is now, changed or not; null where it is gone, or could be any of several
 */
export function findLevel(before, index, now) {
  const own = before.levels[index]?.level;
  if (before === now || (before.version && before.version === now.version)) return index;
  if (before.levels.length === 1 && now.levels.length === 1) return 0;
  if (!own) return null;
  const inItsPlace = before.levels.length === now.levels.length ? now.levels[index].level : undefined;

  // Levels that are alike in every way can be told apart only by their order.
  const twinsBefore = indexesWhere(before, (level) => isSameLevel(level, own));
  const twinsNow = indexesWhere(now, (level) => isSameLevel(level, own));
  if (twinsNow.length === twinsBefore.length) return twinsNow[twinsBefore.indexOf(index)];
  const haveTwinsStayed = twinsNow.every((twin) => twinsBefore.includes(twin) || before.isPartial);
  if (inItsPlace && twinsNow.includes(index) && haveTwinsStayed) return index;

  // One that has changed is known by what has not, provided that no other level has that too.
  const hasItsTitle = (/** @type {Level} */ level) => Boolean(own.title) && level.title === own.title;
  const otherTitles = new Set(before.levels.map(({ level }, other) => other !== index && level?.title));
  const isRenamed = (/** @type {Level} */ level) =>
    playsAlike(level, own) && !(level.title && otherTitles.has(level.title));
  const hasOwnMap = !before.isPartial && indexesWhere(before, (level) => playsAlike(level, own)).length === 1;
  const titled = indexesWhere(before, hasItsTitle).length === 1 ? indexesWhere(now, hasItsTitle) : [];
  if (titled.length === 1) {
    const hasItsMap = playsAlike(/** @type {Level} */ (now.levels[titled[0]].level), own);
    return hasItsMap || !haveTitlesMoved(before, now) ? titled[0] : null;
  }
  const renamed = hasOwnMap ? indexesWhere(now, isRenamed) : [];
  if (renamed.length === 1) return renamed[0];
  return inItsPlace && inItsPlace.title === own.title && areOthersUnchanged(before, now, index)
    ? index
    : null;
}
