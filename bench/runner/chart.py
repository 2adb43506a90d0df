"""An SVG bar chart of speeds relative to a baseline."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from runner.comparison import Comparison
from runner.tables import ratio

# Okabe and Ito's colours, which colour-blind readers can tell apart.
MODEL_COLOURS = ("#0072b2", "#e69f00", "#009e73")
PEER_COLOUR = "#a0a6ad"
WIDTH, LEFT, RIGHT = 800, 190, 70


@dataclass(frozen=True)
class Bar:
    speed: float | None
    colour: str

    @property
    def length(self) -> float:
        return 0 if self.speed is None or math.isnan(self.speed) else self.speed


@dataclass(frozen=True)
class Panel:
    title: str
    groups: dict[str, list[Bar]]
    bar_height: int

    @property
    def height(self) -> int:
        return 64 + sum(len(bars) * self.bar_height + 8 for bars in self.groups.values())

    def draw(self, top: int) -> Iterator[str]:
        longest = max(1, *(bar.length for bars in self.groups.values() for bar in bars))
        scale = (WIDTH - LEFT - RIGHT) / longest
        font_size = min(12, self.bar_height)
        y, bottom = top + 40, top + self.height - 24
        yield text(16, top + 20, self.title, 'font-size="15" font-weight="bold"')
        for tick in range(0, int(longest) + 1, math.ceil(longest / 10)):
            yield rule(LEFT + tick * scale, y - 4, bottom, 'stroke="#e3e6e9"')
            yield text(LEFT + tick * scale, bottom + 10, f"{tick}x", 'text-anchor="middle"')
        yield rule(LEFT + scale, y - 4, bottom, 'stroke="#555" stroke-dasharray="4 3"')
        for name, bars in self.groups.items():
            yield text(LEFT - 10, y + len(bars) * self.bar_height / 2, name, 'text-anchor="end"')
            for bar in bars:
                end = LEFT + bar.length * scale
                yield box(LEFT, y, end - LEFT, self.bar_height - 1, bar.colour)
                # The white box keeps the rules from crossing the label.
                yield box(end + 3, y, 3.4 * font_size, self.bar_height, "white")
                yield text(end + 5, y + self.bar_height / 2, ratio(bar.speed), f'font-size="{font_size}"')
                y += self.bar_height
            y += 8


def text(x: float, y: float, content: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" dy="0.33em" {style}>{escape(content)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def rule(x: float, top: int, bottom: int, style: str) -> str:
    return f'<path d="M{x:.1f} {top}V{bottom}" {style}/>'


def draw_chart(comparison: Comparison, models: Sequence[str], peers: Sequence[str],
               baseline: str) -> str:
    colours = dict(zip(models, MODEL_COLOURS))
    means = {}
    for engine in (*models, *peers):
        name = f"Paralox {engine}" if engine in colours else engine
        count = len(comparison.shared(engine, baseline))
        if count < len(comparison.programs):
            name += f" ({count} of {len(comparison.programs)} programs)"
        means[name] = [Bar(comparison.mean_speed(engine, baseline),
                           colours.get(engine, PEER_COLOUR))]
    programs = {program: [Bar(comparison.speed(program, model, baseline), colours[model])
                          for model in models] for program in comparison.programs}
    upper = Panel(f"Speed relative to {baseline}: geometric mean, longer is faster", means, 18)
    lower = Panel(f"Paralox on each program (from the top: {', '.join(models)})", programs, 10)
    height = upper.height + lower.height + 16
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#222">',
        f"<title>{escape(upper.title)}</title>",
        box(0, 0, WIDTH, height, "white"),
        *upper.draw(0),
        *lower.draw(upper.height + 8),
        "</svg>\n"])
