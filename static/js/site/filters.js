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

/** @param {HTMLSelectElement} menu */
function chipsOf(menu) {
  return [...(menu.parentElement?.querySelectorAll("button") ?? [])];
}
