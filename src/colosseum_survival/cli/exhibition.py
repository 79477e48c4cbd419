"""One refereed game, drawn in the terminal, in which a person may take moves back, resign or leave."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rich.console import Console
from rich.text import Text

from colosseum_survival.agents.human import HumanAgent
from colosseum_survival.arena.command_lines import debug_position, limit_options, sandbox_option
from colosseum_survival.arena.entrants import Entrant, entrant
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import Fault, Game
from colosseum_survival.arena.referee import Turn, play_game
from colosseum_survival.arena.seeds import seat_seeds
from colosseum_survival.draw.board_text import PLAYER_STYLES, legend, print_board, result_text
from colosseum_survival.rules import Move, Player, Position, other
from colosseum_survival.text import printable


class _TakenBackError(Exception):
    """A person wants their last move back."""


class _LeftError(Exception):
    """A person quit."""


class _ResignedError(Exception):
    """The person who is to move gave up."""


def player(made: Entrant, limits: Limits, *, clock_built_ins: bool) -> Entrant | None:
    """Who takes a side: None for a person. A built-in agent that is not on the clock thinks as its options say."""
    if not made.make:
        made.require_loads(limits)
        return made
    return replace(made, timed=clock_built_ins) if made.timed else None


@dataclass
class Exhibition:
    players: dict[Player, Entrant | None]
    start: Position
    limits: Limits
    seed: int
    console: Console
    draws: bool = True
    on_position: Callable[[int, Position, Move | None], None] | None = None
    """Gets the number of moves so far, the position and the last move, whether or not the board is drawn."""
    turns: list[Turn] = field(default_factory=list)
    _earlier: int = 0
    """The moves from before the referee last started afresh."""

    @property
    def position(self) -> Position:
        return self.turns[-1].position if self.turns else self.start

    def play(self) -> Game:
        """The record, whose `ending` says if a person resigned or left."""
        a, b = (agent or entrant(self, "human", timed=False) for agent in self.players.values())
        print(f"Size {self.start.size}, up to {self.start.max_steps} steps a turn, seed {self.seed}.")
        self.console.print(self._title("a"), "against", self._title("b"), soft_wrap=True)
        if self.draws:
            self.console.print(legend(self.console, reach=None in self.players.values()), style="dim", soft_wrap=True)
        self._draw()
        while True:
            earlier = self._earlier = len(self.turns)
            try:
                # After an undo the referee starts afresh, so no agent remembers a game that never was.
                rest = play_game(a, b, self.position, limits=self.limits, seed=self.seed, on_move=self._on_move)
            except _TakenBackError:
                self.console.print("\nTaken back.")
                self._draw()
            except _LeftError:
                return self.so_far()
            except _ResignedError:
                loser, winner = self._title(self.position.turn), other(self.position.turn)
                self.console.print(f"\n{loser} resigns, and {self._title(winner)} wins.", style="bold", soft_wrap=True)
                return replace(self.so_far(), winner=winner, ending="resigned")
            else:
                return self._finish(rest, earlier)

    def so_far(self) -> Game:
        """The record of the moves that stand, however the game was broken off."""
        a, b = (agent.name if agent else "human" for agent in self.players.values())
        winner, cells = self.position.outcome() or (None, None)
        moves, faults = [str(turn.move) for turn in self.turns], tuple(t.fault for t in self.turns if t.fault)
        times = [round(turn.seconds, 4) for turn in self.turns]
        game = Game(a, b, str(self.start), moves, cells, winner, faults, times=times)
        return game if cells else replace(game, ending="unfinished")

    def to_json(self, game: Game) -> dict[str, Any]:
        """Its record, and where it stands if it is not over."""
        return game.to_json() | ({"position": str(self.position)} if game.ending == "unfinished" else {})

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        """A person's move. This makes the exhibition an agent, which the referee seats for them."""
        while (answer := HumanAgent().ask(position)) == "undo":
            if plies := [turn.ply for turn in self.turns if self.players[turn.player] is None]:
                del self.turns[plies[-1] :]
                raise _TakenBackError
            self.console.print("There is no move to take back.")
        if answer == "quit":
            raise _LeftError
        if answer == "resign":
            raise _ResignedError
        return answer

    def _on_move(self, turn: Turn) -> None:
        ply = len(self.turns)
        self.turns.append(turn._replace(ply=ply, fault=turn.fault and turn.fault._replace(ply=ply)))
        if self.draws:
            self.console.print()
        if turn.fault:
            self._tell_fault(turn.fault._replace(ply=ply), "A random walk takes its place.")
        self.console.print(f"{ply + 1}.", self._title(turn.player), f"plays {turn.move}", soft_wrap=True)
        self._draw()

    def _finish(self, rest: Game, earlier: int) -> Game:
        """Join the referee's record, which began at the last undo, to the `earlier` moves."""
        whole = self.so_far()
        forfeits = [f._replace(ply=f.ply + earlier) for f in rest.faults if f.ply == len(rest.moves)]
        info = {name: [*[None] * earlier, *column] for name, column in rest.info.items()}
        faults = (*whole.faults, *forfeits)
        game = replace(rest, start=whole.start, moves=whole.moves, faults=faults, times=whole.times, info=info)
        self.console.print()
        if not (outcome := self.position.outcome()):
            self._tell_fault(forfeits[0], "That loses the game.")
        winner = game.winner and self._title(game.winner).plain
        verdict = result_text(outcome, winner) if outcome else f"{winner} wins by forfeit."
        self.console.print(verdict, style="bold", soft_wrap=True)
        return game

    def _tell_fault(self, fault: Fault, cost: str) -> None:
        self.console.print(self._title(fault.player), f"has a fault: {fault.kind}. {cost}", soft_wrap=True)
        for line in printable(fault.detail).splitlines():
            self.console.print(f"  {line}", style="yellow", soft_wrap=True)
        if (agent := self.players[fault.player]) and agent.spec:
            positions = [self.start, *(turn.position for turn in self.turns)]
            first = min(self._earlier + (positions[self._earlier].turn != fault.player), fault.ply)
            moves = [str(turn.move) for turn in self.turns[first : fault.ply]]
            seed = seat_seeds(self.seed)["ab".index(fault.player)]
            options = [*limit_options(self.limits), *sandbox_option(agent.sandboxed)]
            command = debug_position(agent.spec, str(positions[first]), moves, seed, options)
            self.console.print(f"  To see it again: {printable(command)}", style="dim", soft_wrap=True)

    def _title(self, side: Player) -> Text:
        agent = self.players[side]
        return Text(f"{side.upper()} ({printable(agent.name) if agent else 'human'})", PLAYER_STYLES[side])

    def _draw(self) -> None:
        last_move = self.turns[-1].move if self.turns else None
        if self.draws:
            reach = self.players[self.position.turn] is None
            print_board(self.console, self.position, last_move=last_move, reach=reach)
        if self.on_position:
            self.on_position(len(self.turns), self.position, last_move)
