// The player in a file of its own. The address remembers the step.

const film = JSON.parse(document.getElementById("film").textContent);
const start = Number.parseInt(location.hash.slice(1), 10);
const player = makePlayer(rootOf(document.querySelector("main")), {
  onRest: (step) => location.replace(`#${step}`),
});
player.load({ ...film, start: start >= 0 && start < film.steps ? start : film.start });
