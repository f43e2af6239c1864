// The board's view, as classroom/board.py makes it.

/** @typedef {import("../charts/data.js").Data} Chart */
/** @typedef {{id: string, title: string, page: string, learners?: number}} Lesson */
/**
 * @typedef {{id: string, title: string, done: number, working: number, names: string[],
 *   wrong: {answer: string, learners: number} | null}} Step
 */
/**
 * @typedef {{id: string, title: string, number: number, made: number, secret: string, revealed: boolean,
 *   question: string | null, typed?: number, options?: {answer: string, learners: number}[], chart?: Chart,
 *   reasons?: {answer: string | null, text: string, learners: number, names: string[]}[]}} Prediction
 */
/**
 * @typedef {{id: string, title: string, label: string, groups: number, value: string | null, count: string,
 *   interval: string | null, has_exact: boolean, exact: string | null, secret: string, notes: string[],
 *   outcome: string | null, outcomes: {name: string, label: string}[], dots: Chart, running: Chart}} Pool
 */
/**
 * @typedef {{id: string, kind: string, label: string, here: boolean, done: number, steps: number,
 *   counts: [string, number][]}} Entry
 */
/**
 * @typedef {object} View
 * @property {{id: string, started: string}[]} classes The newest first.
 * @property {number} joined
 * @property {number} here
 * @property {boolean} paused
 * @property {{lesson: string, step: string} | null} sent
 * @property {string | null} seed
 * @property {Lesson[]} lessons
 * @property {Lesson} lesson
 * @property {{learners: number, on_page: number, finished: number, steps: Step[]}} progress
 * @property {Prediction[]} predictions
 * @property {{id: string, source: string, title: string, label: string}[]} pools
 * @property {Pool | null} pool
 * @property {Entry[]} entries
 */
/**
 * @typedef {object} Board What each part of the page is given.
 * @property {HTMLElement} root
 * @property {View} view
 * @property {{lessons: string | null, join: string, qr: string}} about
 * @property {Record<string, string>} chosen What the teacher is looking at.
 * @property {(choices: Record<string, string>) => Promise<void>} choose
 * @property {(order: object, done?: string) => Promise<import("./server.js").Reply>} command
 * @property {(sentence: string, isProblem?: boolean) => void} say
 */

export {};
