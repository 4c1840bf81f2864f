"use strict";

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const GRAPH = { width: 600, height: 120 };
// A draughts score beyond this many men is a forced end.
const DECIDED = 90;

const byId = (id) => document.getElementById(id);
const games = [...document.querySelectorAll("script[type='application/json']")].map((data) =>
  JSON.parse(data.textContent),
);
// `ply` moves have been played. With `detour`, the last of them gives way to that many plies of
// the better line.
const view = { game: null, ply: 0, detour: 0, turned: false };

// Strings among the children become text nodes, never markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const playerName = (player) => player.name ?? capital(player.side);
const pairing = (game) => game.review.players.map(playerName).join(" \u2013 ");

function score(value) {
  if (Math.abs(value) > DECIDED) return value > 0 ? "a forced win" : "a forced loss";
  return (value < 0 ? "\u2212" : "+") + Math.abs(value).toFixed(2);
}

function label(move) {
  const second = !view.game.othello && move.side !== view.game.review.players[0].side;
  return `${move.number}${second ? "\u2026" : "."} ${move.move}${SIGNS[move.mark] ?? ""}`;
}

function corner(square) {
  const [[column, row], [width, height]] = [view.game.squares[square], view.game.size];
  return view.turned ? [width - 1 - column, height - 1 - row] : [column, row];
}

function coordinates() {
  const names = new Map();
  view.game.squares.forEach(([, , name], square) => {
    const [x, y] = corner(square);
    names.set(name[0], { x: x + 0.5, y: view.game.size[1] + 0.2 });
    names.set(name.slice(1), { x: -0.2, y: y + 0.5 });
  });
  return [...names].map(([name, place]) => svg("text", { class: "edge", ...place }, name));
}

function drawSquare(symbol, square, touched) {
  const [x, y] = corner(square);
  const cell = { x, y, width: 1, height: 1 };
  const shapes = [svg("rect", { class: view.game.othello ? "felt" : "dark", ...cell })];
  if (touched) shapes.push(svg("rect", { class: "touched", ...cell }));
  if (symbol !== ".") {
    const r = view.game.othello ? 0.42 : 0.36;
    shapes.push(svg("circle", { class: `piece ${symbol.toLowerCase()}`, cx: x + 0.5, cy: y + 0.5, r }));
  }
  if (symbol === "B" || symbol === "W") {
    const d = `M${x + 0.32} ${y + 0.65}l-.05 -.27l.14 .11l.09 -.18l.09 .18l.14 -.11l-.05 .27z`;
    shapes.push(svg("path", { class: "crown", d }));
  }
  if (!view.game.algebraic) {
    shapes.push(svg("text", { class: "name", x: x + 0.03, y: y + 0.19 }, view.game.squares[square][2]));
  }
  return svg("g", { "data-piece": symbol }, ...shapes);
}

// A ring where the better move ends, and a line from where it starts.
function drawAdvice(path) {
  const points = path.map((square) => corner(square).map((edge) => edge + 0.5));
  if (points.length === 0) return [];
  const [cx, cy] = points.at(-1);
  return [svg("polyline", { class: "advice", points }), svg("circle", { class: "advice", cx, cy, r: 0.2 })];
}

function drawBoard(frame, advice) {
  const [width, height] = view.game.size;
  const margin = view.game.algebraic ? 0.4 : 0.12;
  const outer = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  byId("board").setAttribute("viewBox", Object.values(outer).join(" "));
  byId("board").replaceChildren(
    svg("rect", { class: "frame", ...outer }),
    svg("rect", { class: "light", width, height }),
    ...[...frame.board].map((symbol, square) => drawSquare(symbol, square, frame.path.includes(square))),
    ...(view.game.algebraic ? coordinates() : []),
    ...drawAdvice(advice),
  );
}

const graphX = (ply) => (GRAPH.width * ply) / Math.max(view.game.steps.length, 1);

function drawGraph() {
  const { steps, review } = view.game;
  const { width, height } = GRAPH;
  const y = (ply) => (height / 2) * (1 - 0.92 * (steps[Math.max(ply - 1, 0)]?.chances ?? 0));
  const curve = Array.from({ length: steps.length + 1 }, (_, ply) => [graphX(ply), y(ply)]);
  const dot = (move) => svg("circle", { class: `dot ${move.mark}`, cx: graphX(move.ply), cy: y(move.ply), r: 4 });
  byId("graph").replaceChildren(
    svg("polygon", { class: "area", points: [[0, height], ...curve, [width, height]] }),
    svg("line", { class: "level", x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { id: "cursor", y2: height }),
    ...review.moves.filter((move) => move.mark).map(dot),
  );
}

function describe(move) {
  if (!move) return ["The starting position."];
  const side = capital(move.side);
  if (view.detour) {
    const line = move.pv.flatMap((text, index) => [" ", index + 1 === view.detour ? html("b", {}, text) : text]);
    return [`Instead of ${label(move)}:`, ...line, ` (${score(move.best_score)} for ${side}). Escape goes back.`];
  }
  const played = html("b", { class: move.mark ?? "" }, label(move));
  const worth = ` ${capital(score(move.score))} for ${side}${move.exact ? ", exact" : ""}. `;
  if (move.mark) return [played, `${worth}${capital(move.mark)}: better is ${move.pv.join(" ")} (${score(move.best_score)}).`];
  if (move.loss > 0) return [played, `${worth}Best is ${move.best} (${score(move.best_score)}).`];
  return [played, worth + (move.forced ? "The only move." : "No move is better.")];
}

function go(ply, detour = 0) {
  const { steps, review, start, comment } = view.game;
  view.ply = Math.max(0, Math.min(ply, steps.length));
  const [step, move] = [steps[view.ply - 1], review.moves[view.ply - 1]];
  const better = step?.better ?? [];
  view.detour = Math.min(detour, better.length);

  const frame = better[view.detour - 1] ?? step ?? { board: start, path: [] };
  drawBoard(frame, view.detour ? [] : (better[0]?.path ?? []));
  fill(byId("cursor"), { x1: graphX(view.ply), x2: graphX(view.ply) }, []);
  byId("status").replaceChildren(...describe(move));
  byId("comment").textContent = move ? (move.comment ?? "") : comment;
  byId("better").disabled = better.length === 0;
  for (const button of document.querySelectorAll("[data-ply]")) {
    button.ariaCurrent = Number(button.dataset.ply) === view.ply ? "true" : null;
    const list = button.offsetParent;
    if (button.ariaCurrent && list) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}

function listError(move) {
  const { review, unit } = view.game;
  const verdict = `${capital(move.side)} loses ${move.loss.toFixed(2)} ${unit}; better is ${move.best}`;
  const decisive = move.ply === review.decisive_ply ? [html("b", {}, ". This lost the game.")] : [];
  const name = html("b", { class: move.mark }, label(move));
  return html("li", {}, html("button", { "data-ply": move.ply }, name, ` ${verdict}`, ...decisive));
}

function listPlayer(player) {
  const name = player.name === null ? playerName(player) : `${player.name} (${capital(player.side)})`;
  const losses = [`${player.loss.toFixed(2)} ${view.game.unit}`, player.average_loss.toFixed(2)];
  const cells = [name, ...losses, player.inaccuracies, player.mistakes, player.blunders];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

function show(game) {
  view.game = game;
  const { tags, moves, players } = game.review;
  document.title = byId("title").textContent = pairing(game);
  const details = [capital(game.review.game), tags.Event, tags.Site, tags.Date, tags.Result];
  byId("details").textContent = details.filter((text) => text && text !== "?").join(" \u00b7 ");
  byId("players").replaceChildren(...players.map(listPlayer));
  const errors = moves.filter((move) => move.mark).map(listError);
  byId("errors").replaceChildren(...(errors.length ? errors : [html("li", {}, "None was found.")]));
  const button = (move) => html("button", { "data-ply": move.ply, class: move.mark ?? "" }, label(move));
  byId("moves").replaceChildren(...moves.map(button));
  drawGraph();
  go(0);
}

function goToError(direction) {
  const ahead = view.game.review.moves.filter((move) => move.mark && direction * (move.ply - view.ply) > 0);
  if (ahead.length) go(ahead.at(direction > 0 ? 0 : -1).ply);
}

const step = (plies) => (view.detour ? go(view.ply, view.detour + plies) : go(view.ply + plies));

function turn() {
  view.turned = !view.turned;
  go(view.ply, view.detour);
}

// Each action with its key, and its button if it has one.
const ACTIONS = [
  ["home", "first", () => go(0)],
  ["arrowleft", "back", () => step(-1)],
  ["arrowright", "forward", () => step(1)],
  ["end", "last", () => go(Infinity)],
  ["n", "next-error", () => goToError(1)],
  ["p", null, () => goToError(-1)],
  ["b", "better", () => go(view.ply, view.detour + 1)],
  ["escape", null, () => go(view.ply)],
  ["f", "flip", turn],
];

function listen() {
  for (const [, id, action] of ACTIONS) byId(id)?.addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const action = ACTIONS.find(([key]) => key === event.key.toLowerCase())?.[2];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-ply]");
    if (button) go(Number(button.dataset.ply));
  });
  byId("graph").addEventListener("click", (event) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * view.game.steps.length));
  });
  byId("games").addEventListener("change", (event) => show(games[event.target.selectedIndex]));
}

games.forEach((game, index) => byId("games").append(html("option", {}, `${index + 1}. ${pairing(game)}`)));
byId("games").hidden = games.length < 2;
listen();
show(games[0]);
