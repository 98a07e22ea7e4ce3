// The yardstick: the least that a Node `ws` server must do for the load generator's messages. It checks moves
// and keeps clocks, but stores nothing and has no limits.
import { randomBytes } from "node:crypto";
import { WebSocketServer } from "ws";
import { flips, legalMoves, squareIndex, squareNames, startBoard } from "../support/referee.mjs";

const other = { black: "white", white: "black" };
const games = new Map();

function broadcast(game, message) {
  const text = JSON.stringify(message);
  for (const socket of game.followers) socket.send(text);
}

function publish(game) {
  const { code, version, status, turn, board, legal, moves, last, passed, discs, left, result } = game;
  const isPlaying = status === "playing";
  broadcast(game, {
    type: "state",
    game: code,
    version,
    status,
    board: board.toString("latin1"),
    turn: isPlaying ? turn : null,
    legal: isPlaying ? legal.map((square) => squareNames[square]) : [],
    ply: moves.length / 2,
    moves,
    last,
    passed,
    discs,
    clock: { black_ms: left.black, white_ms: left.white, running: isPlaying ? turn : null },
    result,
  });
}

function seat(socket, game, color) {
  game.players[color] = socket.player;
  game.followers.add(socket);
  game.version++;
  game.since = Date.now();
  socket.send(JSON.stringify({ type: "joined", game: game.code, color }));
  broadcast(game, {
    type: "room",
    game: game.code,
    players: game.players,
    settings: game.settings,
    spectators: 0,
  });
  publish(game);
}

function finish(game, winner, reason) {
  Object.assign(game, { status: "finished", passed: null, result: { winner, reason, score: game.discs } });
}

const handlers = {
  hello(socket) {
    socket.player = { id: randomBytes(6).toString("hex"), name: "Guest", connected: true };
    const token = randomBytes(24).toString("base64url");
    socket.send(JSON.stringify({ type: "welcome", protocol: 1, player: socket.player, token, games: [] }));
  },
  create(socket, { color, clock }) {
    const board = startBoard();
    const game = {
      code: randomBytes(4).toString("hex"),
      version: 0,
      status: "waiting",
      turn: "white",
      board,
      legal: legalMoves(board, "white"),
      moves: "",
      last: null,
      passed: null,
      discs: { black: 2, white: 2 },
      left: { black: clock.initial_ms, white: clock.initial_ms },
      result: null,
      since: 0,
      players: { black: null, white: null },
      settings: { first: "white", clock, position: null, public: false },
      followers: new Set(),
    };
    games.set(game.code, game);
    seat(socket, game, color);
  },
  join(socket, _request, game) {
    game.status = "playing";
    seat(socket, game, game.players.black ? "white" : "black");
  },
  leave(socket, _request, game) {
    game.followers.delete(socket);
    if (game.followers.size === 0) games.delete(game.code);
  },
  resign(socket, _request, game) {
    finish(game, game.players.black === socket.player ? "white" : "black", "resignation");
    game.version++;
    publish(game);
  },
  move(socket, { square, version }, game) {
    const { turn, board, discs } = game;
    const index = squareIndex(square);
    if (game.players[turn] !== socket.player || version !== game.version || !game.legal.includes(index)) {
      socket.send(JSON.stringify({ type: "error", code: "illegal_move" }));
      return;
    }
    const flipped = flips(board, turn, index);
    for (const changed of [index, ...flipped]) board[changed] = turn === "black" ? 88 : 79;
    discs[turn] += flipped.length + 1;
    discs[other[turn]] -= flipped.length;
    const now = Date.now();
    game.left[turn] += game.settings.clock.increment_ms - (now - game.since);
    game.since = now;
    game.moves += square;
    game.last = { color: turn, square, flipped: flipped.map((changed) => squareNames[changed]) };
    game.legal = legalMoves(board, other[turn]);
    game.passed = game.legal.length === 0 ? other[turn] : null;
    if (game.passed) game.legal = legalMoves(board, turn);
    else game.turn = other[turn];
    if (game.legal.length === 0) finish(game, discs.black > discs.white ? "black" : "white", "board_full");
    game.version++;
    publish(game);
  },
};

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 4096, perMessageDeflate: false });
server.on("listening", () => console.log(`http://127.0.0.1:${server.address().port} `));
server.on("connection", (socket) => {
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const request = JSON.parse(data);
    handlers[request.type](socket, request, games.get(request.game));
  });
});
