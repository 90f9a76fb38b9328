// banter.py for boardgame.io, with its default store, which is in memory.

const { Server } = require("boardgame.io/server");

const banter = {
  name: "banter",
  disableUndo: true,
  setup: ({ ctx, random }) => ({
    players: ctx.playOrder.map(() => ({ hand: random.Die(52, 5), score: 0 })),
    line: "",
  }),
  turn: { maxMoves: 1 },
  moves: {
    play: {
      client: false,
      move({ G, playerID, random }, card, line) {
        const [player, roll] = [G.players[playerID], random.D6()];
        if (!player.hand.includes(card)) return "INVALID_MOVE";
        player.hand[player.hand.indexOf(card)] = random.Die(52);
        player.score += card + roll;
        G.line = `Player ${playerID} plays ${card} and rolls ${roll}: ${line}`;
      },
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    players: G.players.map((each, seat) => (`${seat}` === playerID ? each : { ...each, hand: each.hand.length })),
  }),
};

// Given a bare port, it would listen on every interface.
Server({ games: [banter], origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(JSON.stringify(appServer.address())));
