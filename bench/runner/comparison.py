"""The results of several engines on several programs, as ratios."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from runner.measure import Result
from runner.tables import geometric_mean, ratio


@dataclass(frozen=True)
class Comparison:
    programs: Sequence[str]
    # By program and engine. An engine that cannot run a program has no entry.
    results: Mapping[tuple[str, str], Result]

    def shared(self, *engines: str) -> list[str]:
        """The programs that all these engines run."""
        return [program for program in self.programs
                if all((program, engine) in self.results for engine in engines)]

    def speed(self, program: str, engine: str, peer: str) -> float | None:
        if program not in self.shared(engine, peer):
            return None
        return self.results[program, peer].seconds / self.results[program, engine].seconds

    def memory(self, program: str, engine: str, peer: str) -> float | None:
        if program not in self.shared(engine, peer):
            return None
        return self.results[program, engine].megabytes / self.results[program, peer].megabytes

    def mean_speed(self, engine: str, peer: str) -> float | None:
        return geometric_mean(self.speed(program, engine, peer) for program in self.programs)

    def mean_memory(self, engine: str, peer: str) -> float | None:
        return geometric_mean(self.memory(program, engine, peer) for program in self.programs)

    def speed_cells(self, program: str, engines: Sequence[str], peer: str) -> list[str]:
        return [ratio(self.speed(program, engine, peer)) for engine in engines]

    def mean_speed_row(self, engines: Sequence[str], peer: str) -> list[str]:
        """The last row of a table whose second column is the peer's time."""
        return ["geometric mean", "", *(ratio(self.mean_speed(each, peer)) for each in engines)]
