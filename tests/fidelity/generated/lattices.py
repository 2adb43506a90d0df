"""Writes a program that prints the whole order of a class with many ancestors. The orders of different
languages part only in tangles that are larger than the other programs have."""

from features import Dice
from tree import Node, Program, block, traced


def lattice_program(dice: Dice) -> Program:
    names = "ABCDEFGHI"[:dice.randint(5, 9)]
    ancestors: dict[str, set[str]] = {}
    program = []
    for place, name in enumerate(names):
        drawn = dice.sample(names[:place], min(place, dice.choice([1, 1, 2, 2, 3])))
        parents = [one for one in drawn
                   if dice.chance(0.1) or not any(one in ancestors[other] for other in drawn)]
        ancestors[name] = set(parents).union(*(ancestors[parent] for parent in parents))
        method = traced("m()", f"{name}.m", [Node("super.m();")] * bool(parents))
        program.append(block(f"class {name}" + f" < {', '.join(parents)}" * bool(parents), [method]))
    # Ruby's modules have no instances, so these are of the classes that are no parents.
    leaves = [name for name in names if not any(name in each for each in ancestors.values())]
    return program + [Node(f"{name}().m();") for name in leaves]
