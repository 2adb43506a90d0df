"""Draws the classes of a program and what they declare, before any code is written for them."""

from dataclasses import dataclass, field

from features import Dice

METHODS = ("m", "n", "r")
# What each field holds.
FIELDS = {"x": "String", "y": "String", "count": "Number", "items": "List", "link": "A"}
ARITHMETIC = ("+", "-")
COMPARISONS = ("<", ">", "<=")


@dataclass
class Member:
    name: str
    kind: str  # method, get, set, var, init, operator, or assigned: a field that nothing declares
    modifiers: list[str] = field(default_factory=list)
    # Each parameter's annotation, which may be empty.
    parameters: list[str] = field(default_factory=list)
    result: str = ""

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers


@dataclass(eq=False)
class Owner:
    """A class, or an object literal that is kept in a variable."""

    name: str
    parents: list["Owner"]
    is_literal: bool = False
    members: list[Member] = field(default_factory=list)

    def lineage(self) -> list["Owner"]:
        return list(dict.fromkeys([self, *(each for parent in self.parents for each in parent.lineage())]))

    def inherited(self) -> list[Member]:
        return [member for owner in self.lineage()[1:] for member in owner.members]

    def all_members(self) -> list[Member]:
        return self.members + self.inherited()


class Hierarchy:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.methods = METHODS[:dice.randint(1, 3)]
        self.fields = ["x", "y"][:dice.randint(1, 2)]
        self.fields += [name
                        for name, feature in (("count", "numbers"), ("items", "lists"), ("link", "links"))
                        if dice.has(feature)]
        self.signs = dice.sample(ARITHMETIC + COMPARISONS, 2)
        self.signs += ["[]", "[]="][:1 + dice.has("index-assignment")] * dice.has("indexing")
        # Members of one name are mostly alike, as they are in a program that someone meant.
        names = [*METHODS, *FIELDS, "g"]
        self.arity = {name: dice.randint(0, 1) for name in names} | {"init": int(dice.has("init-arguments"))}
        self.is_static = {name: dice.has("statics", 0.5) for name in names}
        self.is_private = {name: dice.has("private", 0.5) for name in names}
        self.is_static["twin"] = self.is_private["twin"] = False
        self.owners: list[Owner] = []
        count = dice.randint(3, 6) if dice.has("several-parents") else dice.randint(1, 4)
        literals_from = dice.choice([0, 0, 0, 1, 2]) if dice.has("literals") else count
        for place, name in enumerate("ABCDEF"[:count]):
            self.owners.append(Owner(name, self.draw_parents(), is_literal=place >= literals_from))
        for owner in self.owners:
            owner.members = self.draw_members(owner)

    def draw_parents(self) -> list[Owner]:
        dice, earlier = self.dice, self.owners
        if not earlier or dice.chance(0.25 if dice.has("several-parents") else 0.1):
            return []
        if len(earlier) > 1 and dice.has("several-parents", 0.7):
            parents = dice.sample(earlier, min(len(earlier), dice.choice([2, 2, 3])))
            # A parent's parent beside it is mostly an error, which would hide all else.
            return [one for one in parents
                    if dice.chance(0.15) or not any(one in other.lineage()[1:] for other in parents)]
        return [earlier[-1] if dice.chance(0.6) else dice.choice(earlier)]

    def draw_members(self, owner: Owner) -> list[Member]:
        dice = self.dice
        members: list[Member] = []
        for name in self.fields:
            if dice.has("variables", 0.55):
                members.append(self.marked(owner, Member(self.maybe_clashing(name), "var")))
            elif dice.has("assigned-fields", 0.5):
                members.append(Member(self.maybe_clashing(name), "assigned"))
        if dice.has("init", 0.65) and not owner.is_literal:
            members += self.overloads(Member("init", "init", ["private"] * dice.has("private", 0.05)))
        for name in self.methods:
            if dice.chance(0.65):
                drawn = self.overloads(Member(self.maybe_clashing(name), "method"))
                members += [self.marked(owner, each) for each in drawn]
        if dice.has("results", 0.7):
            result = dice.choice([owner, *owner.lineage()]).name * dice.chance(0.9)
            members.append(self.marked(owner, Member("twin", "method", result=result)))
        if dice.has("accessors", 0.7):
            name = self.maybe_clashing("g")
            kinds = dice.choice([["get"], ["set"], ["get", "set"], ["get", "set"]])
            first = self.marked(owner, Member(name, kinds[0]))
            members += [Member(name, kind, first.modifiers, [""] * (kind == "set")) for kind in kinds]
            if len(kinds) == 2 and not first.modifiers and dice.has("private-setters", 0.5):
                members[-1].modifiers = ["private"]
        for sign in self.signs:
            for side in range(1 + (dice.has("right-operators") and sign[0] != "[")):
                if dice.has("operators", 0.55):
                    parameters = [self.annotation() if dice.has("overloads") else ""] + [""] * (sign == "[]=")
                    members.append(Member(sign, "operator", ["right"] * side, parameters))
        return members

    def maybe_clashing(self, name: str) -> str:
        return self.dice.choice(["m", "x"]) if self.dice.has("name-clashes", 0.4) else name

    def annotation(self) -> str:
        names = [owner.name for owner in self.owners if not owner.is_literal]
        return self.dice.choice([*names, *names, "", "", "Number", "String"])

    def overloads(self, first: Member) -> list[Member]:
        dice = self.dice
        arity = self.arity[first.name]
        has_overloads = dice.has("overloads", 0.9 if dice.has("mixed-arity") else 1)
        if not has_overloads or (first.kind == "init" and arity == 0):
            count = dice.randint(0, 2) if dice.has("wrong-arity", 0.3) and dice.has("mixed-arity") else arity
            first.parameters = ["String" if dice.has("annotations", 0.1) else "" for _ in range(count)]
            return [first]
        signatures = [tuple(self.annotation() for _ in range(arity + (not dice.has("mixed-arity", 0.1))))
                      for _ in range(dice.randint(1, 3))]
        if not dice.has("wrong-declarations"):
            signatures = list(dict.fromkeys(signatures))
        return [Member(first.name, first.kind, list(first.modifiers), list(each)) for each in signatures]

    def marked(self, owner: Owner, member: Member) -> Member:
        dice = self.dice
        if self.is_private[member.name] != dice.has("private", 0.25):
            member.modifiers.append("private")
        if self.is_static[member.name] != (dice.has("statics", 0.3) and dice.has("name-clashes")):
            member.modifiers.append("static")
        if member.kind == "var" or not dice.has("virtual"):
            return member
        if dice.has("wrong-declarations", 0.4):
            member.modifiers.append(dice.choice(["virtual", "override"]))
        elif not member.modifiers:
            can_override = any((each.name, each.parameters) == (member.name, member.parameters)
                               and {"virtual", "override"} & set(each.modifiers)
                               for each in owner.inherited())
            member.modifiers += dice.weighted([(4 * can_override, ["override"]), (2, ["virtual"]), (1.2, [])])
        elif not member.is_static and dice.chance(0.1):
            member.modifiers.append("virtual")
        return member
