// A lesson as the server sends it: see app/rules/lessons/player.py and app/web/pages/lesson.py.

import { config } from "../../config.js";

/** @import { Op } from "../../patch.js" */
/** @import { TableEvent, TableInfo, View } from "../../table/types.js" */
/** @import { Text } from "../../texts.js" */

/** @typedef {{wait?: number, view?: View, ops?: Op[], events?: TableEvent[]}} Frame */

/**
 * @typedef {object} Moment
 * @property {Frame[]} frames
 * @property {string} text
 * @property {string | null} point
 * @property {string | null} option
 * @property {string[]} taps
 * @property {string} wrong
 * @property {Record<string, Text>[]} why
 */

/**
 * @typedef {object} Lesson
 * @property {string} topic
 * @property {Moment[]} moments
 * @property {Frame[]} closing
 * @property {TableInfo} table
 * @property {{topic: string, title: string}[]} others The game's other lessons.
 */

export const { lesson } = /** @type {typeof config & {lesson: Lesson}} */ (config);
