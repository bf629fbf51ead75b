// The catalogue's filters. Each menu holds the choice, as the ids of the games that fit it, and
// the chips beside it mirror its options.

export function wireFilters() {
  const noGames = document.getElementById("no-games");
  if (!noGames) return;
  const menus = [...document.querySelectorAll("select")];
  const games = [...document.querySelectorAll("article")];

  const show = () => {
    for (const menu of menus) {
      menu.classList.toggle("chosen", menu.selectedIndex > 0);
      chipsOf(menu).forEach((chip, index) => {
        chip.setAttribute("aria-pressed", String(menu.selectedIndex === index + 1));
      });
    }
    const chosen = menus.filter((menu) => menu.value).map((menu) => menu.value.split(" "));
    for (const game of games) {
      game.hidden = !chosen.every((ids) => ids.includes(game.dataset.game ?? ""));
    }
    // Such as "3", or "6+".
    const players = document.querySelector("[data-filter=players] option:checked")?.textContent;
    for (const game of games) carryPlayers(game, parseInt(players ?? ""));
    noGames.hidden = games.some((game) => !game.hidden);
  };

  for (const menu of menus) {
    menu.addEventListener("change", show);
    chipsOf(menu).forEach((chip, index) => {
      chip.addEventListener("click", () => {
        menu.selectedIndex = menu.selectedIndex === index + 1 ? 0 : index + 1;
        show();
      });
    });
  }
  // Going back restores the menus, and the rest must follow.
  window.addEventListener("pageshow", show);
}

/**
 * Every way from a game's card to a table gives it that many seats, or the fewest above.
 * @param {HTMLElement} card
 * @param {number} players NaN if none was chosen.
 */
function carryPlayers(card, players) {
  const seats = card.dataset.sizes?.split(" ").find((size) => Number(size) >= players);
  for (const link of card.querySelectorAll("a"))
    if (!link.matches("[data-lesson]")) link.search = seats ? `players=${seats}` : "";
  for (const { dataset } of card.querySelectorAll("button")) {
    dataset.usualSeats ??= dataset.seats;
    dataset.seats = seats ?? dataset.usualSeats;
  }
  const words = card.querySelector("[data-alone]");
  if (!(words instanceof HTMLElement)) return;
  words.dataset.usual ??= words.textContent ?? "";
  words.textContent = words.dataset[seats === "1" ? "alone" : "usual"] ?? "";
}

/** @param {HTMLSelectElement} menu */
function chipsOf(menu) {
  return [...(menu.parentElement?.querySelectorAll("button") ?? [])];
}
