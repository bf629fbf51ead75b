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
