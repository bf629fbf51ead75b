// Choices that this browser remembers. Private browsing may refuse to store them.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function preference(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`tavolata.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function prefer(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`tavolata.${name}`, value);
  } catch {
    // It still holds for this page.
  }
}

/**
 * A list that only grows, such as the tips already seen.
 * @param {string} name
 */
export function remembered(name) {
  return preference(name)?.split(" ") ?? [];
}

/**
 * @param {string} name
 * @param {string} item With no space in it.
 */
export function remember(name, item) {
  // Another tab may have added to the list, so the stored one counts as well.
  const here = remembered(name);
  chosen.delete(name);
  prefer(name, [...new Set([...remembered(name), ...here, item])].join(" "));
}

/**
 * Whether a game's lesson, or one of its follow-ups, was finished in this browser.
 * @param {string} game
 * @param {string} [topic]
 */
export function hasLearned(game, topic = "") {
  return remembered(`learned.${game}`).includes(topic || "main");
}

/**
 * @param {string} game
 * @param {string} [topic]
 */
export function markLearned(game, topic = "") {
  remember(`learned.${game}`, topic || "main");
}
